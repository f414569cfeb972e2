"""Problems for people and for CI: the options and formats that `check` and `audit` share."""
