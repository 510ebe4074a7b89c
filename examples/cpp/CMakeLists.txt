add_executable(knight knight.cpp)
target_link_libraries(knight PRIVATE statesum::statesum)

add_test(NAME knight_example COMMAND knight 5 2)
set_tests_properties(knight_example PROPERTIES PASS_REGULAR_EXPRESSION "^0.375\n")
