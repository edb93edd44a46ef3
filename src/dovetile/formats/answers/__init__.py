"""Answers as JSON, one file for each job."""
