"""What `make bench` measures: a module for each kind of work, and the campus and processes they share."""
