"""Assembly by best fit, from costs that are only roughly right."""
