file(GLOB report_sources CONFIGURE_DEPENDS *.cpp)
add_library(swarmfit_report STATIC ${report_sources})
target_link_libraries(swarmfit_report PUBLIC swarmfit_library)
