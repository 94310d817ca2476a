"""Measures `locscope omissions`, on merged commits and on the attempts of real agents."""
