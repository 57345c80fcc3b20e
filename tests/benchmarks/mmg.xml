<?xml version="1.0" encoding="UTF-8"?>
<!-- The $N multistroke gestures, described from the training writers. "line" is left out: it is a primitive. -->
<vocabulary>
  <shapeDefinition name="D">
    <componentList><component name="stem" type="Line"/><component name="bowl" type="Curve"/></componentList>
    <constraintList>
      <constraint name="Vertical"><param component="stem"/></constraint>
      <constraint name="RightOf"><param component="bowl" referencePoint="Center"/><param component="stem"/></constraint>
      <constraint name="SameY"><param component="stem" referencePoint="BottomMostEnd"/><param component="bowl" referencePoint="BottomMostEnd"/></constraint>
      <constraint name="SameY"><param component="stem" referencePoint="TopMostEnd"/><param component="bowl" referencePoint="TopMostEnd"/></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="P">
    <componentList><component name="stem" type="Line"/><component name="bowl" type="Curve"/></componentList>
    <constraintList>
      <constraint name="Vertical"><param component="stem"/></constraint>
      <constraint name="RightOf"><param component="bowl" referencePoint="Center"/><param component="stem"/></constraint>
      <constraint name="Below"><param component="stem" referencePoint="BottomMostEnd"/><param component="bowl" referencePoint="BottomMostEnd"/></constraint>
      <constraint name="SameY"><param component="stem" referencePoint="TopMostEnd"/><param component="bowl" referencePoint="TopMostEnd"/></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="H">
    <componentList><component name="left" type="Line"/><component name="right" type="Line"/><component name="bar" type="Line"/></componentList>
    <constraintList>
      <constraint name="Vertical"><param component="left"/></constraint>
      <constraint name="Vertical"><param component="right"/></constraint>
      <constraint name="Horizontal"><param component="bar"/></constraint>
      <constraint name="LeftOf"><param component="left"/><param component="right"/></constraint>
      <constraint name="Bisects"><param component="bar"/><param component="left"/></constraint>
      <constraint name="Bisects"><param component="bar"/><param component="right"/></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="I">
    <componentList><component name="top" type="Line"/><component name="bottom" type="Line"/><component name="stem" type="Line"/></componentList>
    <constraintList>
      <constraint name="Horizontal"><param component="top"/></constraint>
      <constraint name="Horizontal"><param component="bottom"/></constraint>
      <constraint name="Vertical"><param component="stem"/></constraint>
      <constraint name="Coincident"><param component="stem" referencePoint="TopMostEnd"/><param component="top"/></constraint>
      <constraint name="Coincident"><param component="stem" referencePoint="BottomMostEnd"/><param component="bottom"/></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="N">
    <componentList><component name="left" type="Line"/><component name="right" type="Line"/><component name="slash" type="Line"/></componentList>
    <constraintList>
      <constraint name="Vertical"><param component="left"/></constraint>
      <constraint name="Vertical"><param component="right"/></constraint>
      <constraint name="NegativeSlope"><param component="slash"/></constraint>
      <constraint name="Coincident"><param component="left" referencePoint="TopMostEnd"/><param component="slash" referencePoint="TopMostEnd"/></constraint>
      <constraint name="Coincident"><param component="right" referencePoint="BottomMostEnd"/><param component="slash" referencePoint="BottomMostEnd"/></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="T">
    <componentList><component name="bar" type="Line"/><component name="stem" type="Line"/></componentList>
    <constraintList>
      <constraint name="Horizontal"><param component="bar"/></constraint>
      <constraint name="Vertical"><param component="stem"/></constraint>
      <constraint name="Coincident"><param component="stem" referencePoint="TopMostEnd"/><param component="bar"/></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="X">
    <componentList><component name="rising" type="Line"/><component name="falling" type="Line"/></componentList>
    <constraintList>
      <constraint name="PositiveSlope"><param component="rising"/></constraint>
      <constraint name="NegativeSlope"><param component="falling"/></constraint>
      <constraint name="Concentric"><param component="rising"/><param component="falling"/></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="arrowhead">
    <componentList><component name="arrow" type="Arrow"/></componentList>
    <constraintList>
      <constraint name="Horizontal"><param component="arrow"/></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="asterisk">
    <componentList><component name="cross" type="X"/><component name="upright" type="Line"/></componentList>
    <constraintList>
      <constraint name="Vertical"><param component="upright"/></constraint>
      <constraint name="Concentric"><param component="cross"/><param component="upright"/></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="exclamation_point">
    <componentList><component name="stem" type="Line"/><component name="dot" type="Dot"/></componentList>
    <constraintList>
      <constraint name="Vertical"><param component="stem"/></constraint>
      <constraint name="Below"><param component="dot"/><param component="stem"/></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="five_point_star">
    <componentList><component name="star" type="Star"/></componentList>
  </shapeDefinition>
  <shapeDefinition name="half_note">
    <componentList><component name="stem" type="Line"/><component name="head" type="Ellipse"/></componentList>
    <constraintList>
      <constraint name="Vertical"><param component="stem"/></constraint>
      <constraint name="Coincident"><param component="stem" referencePoint="BottomMostEnd"/><param component="head" referencePoint="CenterRight"/></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="null">
    <componentList><component name="ring" type="Ellipse"/><component name="slash" type="Line"/></componentList>
    <constraintList>
      <constraint name="PositiveSlope"><param component="slash"/></constraint>
      <constraint name="Concentric"><param component="ring"/><param component="slash"/></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="pitchfork">
    <componentList><component name="cup" type="Curve"/><component name="handle" type="Line"/></componentList>
    <constraintList>
      <constraint name="Vertical"><param component="handle"/></constraint>
      <constraint name="Horizontal"><param component="cup"/></constraint>
      <constraint name="Intersects"><param component="handle"/><param component="cup"/></constraint>
      <constraint name="Below"><param component="handle" referencePoint="BottomMostEnd"/><param component="cup"/></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="six_point_star">
    <componentList><component name="one" type="Triangle"/><component name="other" type="Triangle"/></componentList>
    <constraintList>
      <constraint name="Intersects"><param component="one"/><param component="other"/></constraint>
      <constraint name="EqualSize"><param component="one"/><param component="other"/></constraint>
    </constraintList>
  </shapeDefinition>
</vocabulary>
