"""Short ways to write a description."""


def rule(name, *params):
    """Each parameter is the number of a component, or that and a reference point."""
    pairs = [param if isinstance(param, tuple) else (param, "") for param in params]
    inner = "".join(f'<param component="c{number}" referencePoint="{point}"/>' for number, point in pairs)
    return f'<constraint name="{name}">{inner}</constraint>'


def describe(*types, constraints=""):
    components = "".join(f'<component name="c{i}" type="{kind}"/>' for i, kind in enumerate(types))
    lists = f"<componentList>{components}</componentList><constraintList>{constraints}</constraintList>"
    return f'<shapeDefinition name="figure">{lists}</shapeDefinition>'.encode()
