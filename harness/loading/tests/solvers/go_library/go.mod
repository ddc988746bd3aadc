module solver

go 1.19
