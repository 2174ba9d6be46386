"""`python -m nccsign`."""

from nccsign._cli import main

if __name__ == "__main__":
    raise SystemExit(main())
