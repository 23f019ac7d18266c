"""`python -m lingprof` is the `lingprof` command."""

from lingprof.cli import main

if __name__ == "__main__":
    main()
