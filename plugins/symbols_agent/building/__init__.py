"""Builds the unit as the plans say. No name is looked up: a plan gives the node that it means.

The errors found here are those that depend on a type or a value, which the model does not have.
The first error ends the work.
"""
