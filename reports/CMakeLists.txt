truce_add_layer(reports USES truce::instances pugixml)
truce_embed(truce_reports style views/html/style.css)
