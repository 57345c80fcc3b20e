"""The ideal figures that ink is compared with."""
