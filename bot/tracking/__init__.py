"""Traces, feedback and the served grader in MLflow. Nothing here but the settings is imported without it."""
