"""The statistical stage, and the renderings that it is fitted on."""
