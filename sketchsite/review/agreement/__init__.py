"""Labelling blind, how well the labellers agree, and settling where they do not."""
