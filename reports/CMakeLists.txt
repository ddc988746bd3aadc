truce_add_layer(reports
  audit.cpp journal.cpp journal_format.cpp json_report.cpp plan.cpp result.cpp spreadsheets.cpp
  standings.cpp statistics.cpp table.cpp tables.cpp terminal_report.cpp
  gate/baseline.cpp gate/gate_views.cpp gate/judgement.cpp
  html/board_picture.cpp html/charts.cpp html/gallery.cpp html/page.cpp)
truce_embed(truce_reports style html/style.css)
target_link_libraries(truce_reports PUBLIC truce::instances nlohmann_json::nlohmann_json pugixml)

truce_add_test(reports_test tests/reports_test.cpp LINK truce::reports)
truce_add_fuzzer(result_fuzzer tests/result_fuzzer.cpp LINK truce::reports)
