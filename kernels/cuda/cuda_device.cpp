// The calls into the CUDA runtime. Nothing here runs in the emulation, so it holds no logic.
#include <fmt/core.h>

#include <deque>
#include <stdexcept>

#include "kernels/cuda/cublas.hpp"
#include "kernels/cuda/cuda_kernels.hpp"
#include "kernels/cuda/device.hpp"
#include "kernels/cuda/storage.hpp"

namespace swarmfit {
namespace {

std::string version_text(int version) { return fmt::format("{}.{}", version / 1000, version % 1000 / 10); }

std::string explain(cudaError_t status) {
  // Clears the error, which Thrust would otherwise find and raise again later.
  cudaGetLastError();
  const char* fix = "";
  switch (status) {
    case cudaErrorMemoryAllocation:
      fix = "; stop other programs on the GPU, or use fewer agents or hidden units";
      break;
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorInvalidDeviceFunction:
      fix = "; build again with this card among CMAKE_CUDA_ARCHITECTURES (a V100 needs CUDA 12)";
      break;
    case cudaErrorInsufficientDriver:
    case cudaErrorUnsupportedPtxVersion:
      fix = "; update the NVIDIA driver, or build with an older CUDA toolkit";
      break;
    case cudaErrorSystemDriverMismatch:
      fix = "; restart the machine to finish a driver update";
      break;
    case cudaErrorNoDevice:
      fix = "; check nvidia-smi and CUDA_VISIBLE_DEVICES";
      break;
    case cudaErrorDevicesUnavailable:
      fix = "; another program holds it, so wait, or choose another with --device cuda:N";
      break;
    default:
      break;
  }
  return std::string(cudaGetErrorString(status)) + fix;
}

void check(cudaError_t status, const char* call) {
  if (status != cudaSuccess) throw std::runtime_error(fmt::format("{} failed: {}", call, explain(status)));
}

class CudaStream final : public Stream {
 public:
  explicit CudaStream(bool pooled) : pooled_(pooled) {
    check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "cudaStreamCreateWithFlags");
  }

  ~CudaStream() override {
    if (blas_ != nullptr) cublas().destroy(blas_);
    workspace_.reset();
    cudaStreamDestroy(stream_);
  }

  CudaStream(const CudaStream&) = delete;
  CudaStream& operator=(const CudaStream&) = delete;

  /// Memory from the pool is freed without waiting for the other streams.
  DeviceBuffer allocate(std::size_t bytes) override {
    void* memory = nullptr;
    if (pooled_) {
      check(cudaMallocAsync(&memory, bytes, stream_), "cudaMallocAsync");
      return {memory, [stream = stream_](void* freed) { cudaFreeAsync(freed, stream); }};
    }
    check(cudaMalloc(&memory, bytes), "cudaMalloc");
    return {memory, [stream = stream_](void* freed) {
              cudaStreamSynchronize(stream);
              cudaFree(freed);
            }};
  }

  void zero(void* to, std::size_t bytes) override { storage::zero(stream_, to, bytes); }

  void upload(void* to, const void* from, std::size_t bytes) override {
    copy(to, from, bytes, cudaMemcpyHostToDevice);
  }

  void download(void* to, const void* from, std::size_t bytes) override {
    copy(to, from, bytes, cudaMemcpyDeviceToHost);
  }

  void gather(void* to, const void* from, std::size_t bytes, std::size_t stride, int count) override {
    storage::gather(stream_, to, from, bytes, stride, count);
  }

  void launch(Kernel kernel, const LaunchShape& shape, const void* arguments,
              std::size_t /*bytes*/) override {
    void* parameters[] = {const_cast<void*>(arguments)};
    check(cudaLaunchKernel(kernel, dim3(shape.blocks_x, shape.blocks_y), dim3(shape.threads), parameters,
                           shape.shared_bytes, stream_),
          "cudaLaunchKernel");
  }

  void gemm(const GemmCall& call) override {
    const Cublas& api = cublas();
    if (blas_ == nullptr) {
      // A workspace of its own keeps cuBLAS reproducible across streams, and from allocating in a graph.
      constexpr std::size_t kWorkspaceBytes = 32 << 20;
      workspace_ = allocate(kWorkspaceBytes);
      api.check(api.create(&blas_), "cublasCreate");
      api.check(api.set_stream(blas_, stream_), "cublasSetStream");
      api.check(api.set_workspace(blas_, workspace_.get(), kWorkspaceBytes), "cublasSetWorkspace");
    }
    const float one = 1;
    const float zero = 0;
    api.check(api.sgemm_strided_batched(blas_, CUBLAS_OP_N, CUBLAS_OP_N, call.m, call.n, call.k, &one, call.a,
                                        call.lda, call.stride_a, call.b, call.ldb, call.stride_b, &zero,
                                        call.c, call.ldc, call.stride_c, call.count),
              "cublasSgemmStridedBatched");
  }

  Replay record(const std::function<void()>& enqueue) override {
    cudaGraph_t graph = nullptr;
    check(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeThreadLocal), "cudaStreamBeginCapture");
    try {
      enqueue();
    } catch (...) {
      if (cudaStreamEndCapture(stream_, &graph) == cudaSuccess) cudaGraphDestroy(graph);
      throw;
    }
    check(cudaStreamEndCapture(stream_, &graph), "cudaStreamEndCapture");
    const std::shared_ptr<CUgraph_st> recorded(graph, cudaGraphDestroy);
    cudaGraphExec_t ready = nullptr;
    check(cudaGraphInstantiateWithFlags(&ready, graph, 0), "cudaGraphInstantiateWithFlags");
    return [stream = stream_, owned = std::shared_ptr<CUgraphExec_st>(ready, cudaGraphExecDestroy)] {
      check(cudaGraphLaunch(owned.get(), stream), "cudaGraphLaunch");
    };
  }

 private:
  void copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
    check(cudaMemcpyAsync(to, from, bytes, kind, stream_), "cudaMemcpyAsync");
    check(cudaStreamSynchronize(stream_), "cudaStreamSynchronize");
  }

  bool pooled_;
  cudaStream_t stream_ = nullptr;
  DeviceBuffer workspace_;
  cublasHandle_t blas_ = nullptr;
};

class CudaDevice final : public Device {
 public:
  explicit CudaDevice(int ordinal) : ordinal_(ordinal) {
    cudaDeviceProp card{};
    queried_ = cudaGetDeviceProperties(&card, ordinal);
    properties_ = {card.name, card.multiProcessorCount, card.sharedMemPerBlockOptin, card.totalGlobalMem};
    if (queried_ != cudaSuccess) return;
    queried_ = cudaDeviceGetAttribute(&properties_.float64_slowdown,
                                      cudaDevAttrSingleToDoublePrecisionPerfRatio, ordinal);
    if (queried_ == cudaSuccess)
      queried_ = cudaDeviceGetAttribute(&pooled_, cudaDevAttrMemoryPoolsSupported, ordinal);
  }

  ~CudaDevice() override {
    // A cuBLAS handle must be destroyed on its own device.
    if (!streams_.empty()) cudaSetDevice(ordinal_);
  }

  CudaDevice(const CudaDevice&) = delete;
  CudaDevice& operator=(const CudaDevice&) = delete;

  [[nodiscard]] const DeviceProperties& properties() const override { return properties_; }
  [[nodiscard]] const GpuKernels& kernels() const override { return cuda_kernels(); }
  [[nodiscard]] std::string gemm_obstacle() const override { return cublas().failure; }

  [[nodiscard]] std::string gemm_version() const override { return cublas().version(); }

  std::string obstacle() override {
    cudaFuncAttributes attributes{};
    cudaError_t status = queried_ == cudaSuccess ? cudaSetDevice(ordinal_) : queried_;
    if (status == cudaSuccess) status = cudaFuncGetAttributes(&attributes, kernels().finish_losses);
    return status == cudaSuccess ? "" : explain(status);
  }

  std::size_t attach() override {
    check(cudaSetDevice(ordinal_), "cudaSetDevice");
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total), "cudaMemGetInfo");
    return free + (pooled_ != 0 ? keep_pool() : 0);
  }

  void prepare(Kernel kernel) override {
    cudaFuncAttributes attributes{};
    check(cudaFuncGetAttributes(&attributes, kernel), "cudaFuncGetAttributes");
    const auto dynamic = static_cast<int>(properties_.shared_per_block - attributes.sharedSizeBytes);
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, dynamic),
          "cudaFuncSetAttribute");
    // Blocks of different kernels share a multiprocessor only if they agree on this.
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributePreferredSharedMemoryCarveout,
                               cudaSharedmemCarveoutMaxShared),
          "cudaFuncSetAttribute");
  }

  Stream& stream(int index) override {
    while (std::ssize(streams_) <= index) streams_.emplace_back(pooled_ != 0);
    return streams_[index];
  }

 private:
  /// Has the pool keep what is freed, since mapping it again takes longer than a small batch runs.
  /// Returns how much it holds for reuse.
  [[nodiscard]] std::size_t keep_pool() const {
    cudaMemPool_t pool = nullptr;
    std::uint64_t unlimited = UINT64_MAX;
    std::uint64_t reserved = 0;
    std::uint64_t used = 0;
    check(cudaDeviceGetDefaultMemPool(&pool, ordinal_), "cudaDeviceGetDefaultMemPool");
    check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &unlimited),
          "cudaMemPoolSetAttribute");
    check(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReservedMemCurrent, &reserved),
          "cudaMemPoolGetAttribute");
    check(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used), "cudaMemPoolGetAttribute");
    return reserved - used;
  }

  int ordinal_;
  int pooled_ = 0;
  cudaError_t queried_;
  DeviceProperties properties_;
  std::deque<CudaStream> streams_;
};

}  // namespace

DeviceList find_cuda_devices() {
  int driver = 0;
  if (const cudaError_t status = cudaDriverGetVersion(&driver); status != cudaSuccess)
    return {{}, explain(status)};
  if (driver == 0) return {{}, "no NVIDIA driver was found; check that nvidia-smi works"};
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status != cudaSuccess || count == 0) {
    return {{},
            fmt::format("{} (the driver supports CUDA {}, and this build uses {})",
                        explain(status != cudaSuccess ? status : cudaErrorNoDevice), version_text(driver),
                        version_text(CUDART_VERSION))};
  }
  DeviceList list;
  for (int ordinal = 0; ordinal < count; ++ordinal)
    list.devices.push_back(std::make_shared<CudaDevice>(ordinal));
  return list;
}

std::string cuda_build() { return version_text(CUDART_VERSION) + " for " SWARMFIT_CUDA_ARCHITECTURES; }

}  // namespace swarmfit
