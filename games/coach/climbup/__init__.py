"""Solving ClimbUp."""
