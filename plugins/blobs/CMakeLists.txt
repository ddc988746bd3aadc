# Not a solver: the headers that four-blob and cracked-block share.
truce_add_test(blobs_test profile_test.cpp LINK truce::plugin)
