"""Shapes, regions and pieces from text drawings, spreadsheets and PNG masks."""
