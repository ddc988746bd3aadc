truce_add_layer(instances USES truce::verifier)
truce_embed(truce_instances suites suites/*.yaml)
