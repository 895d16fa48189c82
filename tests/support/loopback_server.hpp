#pragma once

#include <arpa/inet.h>
#include <unistd.h>

#include <string>
#include <system_error>
#include <thread>

namespace swarmfit::test {

/// Answers one HTTP request on 127.0.0.1.
class LoopbackServer {
 public:
  explicit LoopbackServer(const std::string& body, const std::string& status = "200 OK") {
    setenv("no_proxy", "127.0.0.1", 1);
    sockaddr_in place{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof place;
    auto* generic = reinterpret_cast<sockaddr*>(&place);
    if (bind(socket_, generic, size) != 0 || listen(socket_, 1) != 0 ||
        getsockname(socket_, generic, &size) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot listen");
    address_ = "http://127.0.0.1:" + std::to_string(ntohs(place.sin_port)) + "/data.zip";
    thread_ = std::thread([this, reply = "HTTP/1.0 " + status + "\r\nContent-Length: " +
                                         std::to_string(body.size()) + "\r\n\r\n" + body] {
      const int client = accept(socket_, nullptr, nullptr);
      if (client < 0) return;
      char request[4096];
      if (recv(client, request, sizeof request, 0) > 0)
        send(client, reply.data(), reply.size(), MSG_NOSIGNAL);
      close(client);
    });
  }

  ~LoopbackServer() {
    shutdown(socket_, SHUT_RDWR);
    thread_.join();
    close(socket_);
  }

  LoopbackServer(const LoopbackServer&) = delete;
  LoopbackServer& operator=(const LoopbackServer&) = delete;

  [[nodiscard]] const std::string& address() const { return address_; }

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  std::string address_;
  std::thread thread_;
};

}  // namespace swarmfit::test
