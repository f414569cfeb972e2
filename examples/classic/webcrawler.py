from sitewalk.classic import parse_robots
from sitewalk.classic.webcrawler import main

__all__ = ["main", "parse_robots"]

if __name__ == "__main__":
    main()
