"""The SQL behind the questions. Each query reads every format of the file."""
