module example.com/manuals

go 1.22
