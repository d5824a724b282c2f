import sys

from ontolens_desktop.launch import main

if __name__ == "__main__":
    sys.exit(main())
