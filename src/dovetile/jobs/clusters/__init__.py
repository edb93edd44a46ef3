"""Running a job's parts on other processes and machines."""
