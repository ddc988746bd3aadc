truce_add_plugin(penalty-annealing penalty_annealing.cpp)
truce_add_test(penalty_annealing_test tests/battlefield_test.cpp LINK truce::plugin)
