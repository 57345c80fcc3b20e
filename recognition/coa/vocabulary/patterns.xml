<?xml version="1.0" encoding="UTF-8"?>
<!-- Lines and areas made of one tile, 100 long, repeated along any course. Up is outwards on an area. -->
<vocabulary>
  <shapeDefinition name="221_maneuverGeneralForwardLineOfTroops" description="Forward line of troops">
    <isAList><isA>PatternedLine</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*GLF---****X" /></attributeList>
    <componentList>
      <component name="scallop" type="Path" path="arc 50,0 50,50 180,360" />
      <component name="text" type="Text" value="FLOT" optional="true" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="222_maneuverGeneralLineOfContact" description="Line of contact">
    <isAList><isA>PatternedLine</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*GLC---****X" /></attributeList>
    <componentList>
      <component name="ours" type="Path" path="arc 50,-58 50,50 180,0" />
      <component name="theirs" type="Path" path="arc 50,58 50,50 180,360" />
      <component name="text" type="Text" value="LC" optional="true" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="000_mobilitySurvivabilityObstacleGeneralLine" description="Obstacle line">
    <isAList><isA>PatternedLine</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*M*OGL---****X" /></attributeList>
    <componentList><component name="teeth" type="Path" path="0,0 22,0 50,-55 78,0 100,0" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="254_mobilitySurvivabilityObstacleAntitankDitchComplete" description="Antitank ditch, complete">
    <isAList><isA>PatternedLine</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*M*OADC--****X" /></attributeList>
    <componentList>
      <component name="line" type="Path" path="0,0 100,0" />
      <component name="tooth" type="Path" path="0,0 50,-80 100,0 0,0" style="filled" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="000_mobilitySurvivabilityObstacleAntitankDitchUnderConstruction" description="Antitank ditch, under construction">
    <isAList><isA>PatternedLine</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*M*OADU--****X" /></attributeList>
    <componentList>
      <component name="line" type="Path" path="0,0 100,0" />
      <component name="tooth" type="Path" path="0,0 50,-80 100,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="000_mobilitySurvivabilityObstacleWire" description="Wire obstacle">
    <isAList><isA>PatternedLine</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*M*OWU---****X" /></attributeList>
    <componentList><component name="cross" type="Path" path="20,-35 80,35 | 20,35 80,-35" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="260_mobilitySurvivabilityObstacleTripleStrandConcertina" description="Triple strand concertina">
    <isAList><isA>PatternedLine</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*M*OWCT--****X" /></attributeList>
    <componentList>
      <component name="strands" type="Path" path="0,-40 100,-40 | 0,40 100,40" />
      <component name="coil" type="Path" path="arc 50,0 32,40 0,360" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="000_mobilitySurvivabilityObstacleWireDoubleApronFence" description="Wire obstacle, double apron fence">
    <isAList><isA>PatternedLine</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*M*OWA---****X" /></attributeList>
    <componentList>
      <component name="strand" type="Path" path="0,0 100,0" />
      <component name="cross" type="Path" path="20,-35 80,35 | 20,35 80,-35" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="000_mobilitySurvivabilityObstacleWireLowFence" description="Wire obstacle, low fence">
    <isAList><isA>PatternedLine</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*M*OWL---****X" /></attributeList>
    <componentList>
      <component name="strand" type="Path" path="0,35 100,35" />
      <component name="cross" type="Path" path="20,-35 80,35 | 20,35 80,-35" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="000_mobilitySurvivabilityObstacleWireHighFence" description="Wire obstacle, high fence">
    <isAList><isA>PatternedLine</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*M*OWH---****X" /></attributeList>
    <componentList>
      <component name="strands" type="Path" path="0,-35 100,-35 | 0,35 100,35" />
      <component name="cross" type="Path" path="20,-35 80,35 | 20,35 80,-35" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="000_mobilitySurvivabilityObstacleSingleConcertina" description="Single concertina">
    <isAList><isA>PatternedLine</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*M*OWCS--****X" /></attributeList>
    <componentList>
      <component name="strand" type="Path" path="0,40 100,40" />
      <component name="coil" type="Path" path="arc 50,0 32,40 0,360" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="000_mobilitySurvivabilityObstacleDoubleStrandConcertina" description="Double strand concertina">
    <isAList><isA>PatternedLine</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*M*OWCD--****X" /></attributeList>
    <componentList>
      <component name="strands" type="Path" path="0,0 100,0 | 0,40 100,40" />
      <component name="coil" type="Path" path="arc 50,0 32,40 0,360" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="000_mobilitySurvivabilityFortifiedLine" description="Fortified line">
    <isAList><isA>PatternedLine</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*M*SL----****X" /></attributeList>
    <componentList>
      <component name="battlement" type="Path" path="0,0 25,0 25,-50 75,-50 75,0 100,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="000_maneuverGeneralFortifiedArea" description="Fortified area">
    <isAList><isA>PatternedArea</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*GAF---****X" /></attributeList>
    <componentList>
      <component name="battlement" type="Path" path="0,0 25,0 25,-50 75,-50 75,0 100,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="252_mobilitySurvivabilityObstacleGeneralBelt" description="Obstacle belt">
    <isAList><isA>PatternedArea</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*M*OGB---****X" /></attributeList>
    <componentList><component name="teeth" type="Path" path="0,0 22,0 50,-55 78,0 100,0" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="263_mobilitySurvivabilityStrongPoint" description="Strong point">
    <isAList><isA>PatternedArea</isA><isA>Named</isA><isA>Echeloned</isA><isA>MayLackEchelon</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*M*SP----****X" /></attributeList>
    <componentList>
      <component name="line" type="Path" path="0,0 100,0" />
      <component name="tick" type="Path" path="50,0 50,-60" />
    </componentList>
  </shapeDefinition>
</vocabulary>
