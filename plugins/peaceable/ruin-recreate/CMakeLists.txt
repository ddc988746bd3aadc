truce_add_plugin(ruin-recreate ruin_recreate.cpp)
truce_add_test(ruin_recreate_test tests/rebuild_test.cpp LINK truce::plugin)
