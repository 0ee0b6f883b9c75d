add_library(fuzz_targets STATIC targets.cpp)
target_link_libraries(fuzz_targets PUBLIC mgo_frontend mgo_trace)

mgo_add_unit_tests(fuzz_targets)
target_compile_definitions(fuzz_test PRIVATE TESTS_FOLDER="${PROJECT_SOURCE_DIR}/tests")

option(MGO_FUZZ "Instrument the frontend and the trace reader for the libFuzzer programs of the target fuzzers" OFF)
if(MGO_FUZZ)
  set(sanitizers -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
  target_compile_options(mgo_syntax PUBLIC ${sanitizers} -O1 -gline-tables-only)
  target_compile_options(mgo_trace PUBLIC ${sanitizers} -O1 -gline-tables-only)
  target_link_options(mgo_trace PUBLIC ${sanitizers})
  target_link_options(mgo_syntax PUBLIC ${sanitizers})
endif()

# Declared in every build, so that clang-tidy knows how fuzzer.cpp is compiled.
add_custom_target(fuzzers)
foreach(target lexer parser checker traceFile)
  add_executable(fuzz_${target} EXCLUDE_FROM_ALL fuzzer.cpp)
  target_compile_definitions(fuzz_${target} PRIVATE FUZZ_TARGET=${target})
  target_link_libraries(fuzz_${target} PRIVATE fuzz_targets -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${target})
endforeach()
