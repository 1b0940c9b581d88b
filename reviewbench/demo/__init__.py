"""The demo project. Its data is made up and its labels are model-labelled."""
