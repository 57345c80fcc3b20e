<?xml version="1.0" encoding="UTF-8"?>
<!-- Lines and areas of any shape, told apart by their words and echelon marks. -->
<vocabulary>
  <shapeDefinition name="224_maneuverGeneralGeneralArea" description="General area">
    <isAList><isA>Area</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*GAG---****X" /></attributeList>
    <componentList><component name="outline" type="Course" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="225_maneuverGeneralAssemblyArea" description="Assembly area">
    <isAList><isA>Area</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*GAA---****X" /></attributeList>
    <componentList>
      <component name="outline" type="Course" />
      <component name="text" type="Text" value="AA" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="226_maneuverGeneralEngagementArea" description="Engagement area">
    <isAList><isA>Area</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*GAE---****X" /></attributeList>
    <componentList>
      <component name="outline" type="Course" />
      <component name="text" type="Text" value="EA" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="000_maneuverGeneralLandingZone" description="Landing zone">
    <isAList><isA>Area</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*GAL---****X" /></attributeList>
    <componentList>
      <component name="outline" type="Course" />
      <component name="text" type="Text" value="LZ" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="000_maneuverGeneralDropZone" description="Drop zone">
    <isAList><isA>Area</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*GAD---****X" /></attributeList>
    <componentList>
      <component name="outline" type="Course" />
      <component name="text" type="Text" value="DZ" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="000_maneuverGeneralPickupZone" description="Pickup zone">
    <isAList><isA>Area</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*GAP---****X" /></attributeList>
    <componentList>
      <component name="outline" type="Course" />
      <component name="text" type="Text" value="PZ" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="233_maneuverDefenseBattlePosition" description="Battle position">
    <isAList><isA>Area</isA><isA>Named</isA><isA>Echeloned</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*DAB---****X" /></attributeList>
    <componentList><component name="outline" type="Course" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="245_maneuverOffenseAssaultPosition" description="Assault position">
    <isAList><isA>Area</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*OAA---****X" /></attributeList>
    <componentList>
      <component name="outline" type="Course" />
      <component name="text" type="Text" value="ASLT" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="246_maneuverOffenseAttackPosition" description="Attack position">
    <isAList><isA>Area</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*OAK---****X" /></attributeList>
    <componentList>
      <component name="outline" type="Course" />
      <component name="text" type="Text" value="ATK" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="249_maneuverOffenseObjective" description="Objective">
    <isAList><isA>Area</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*OAO---****X" /></attributeList>
    <componentList>
      <component name="outline" type="Course" />
      <component name="text" type="Text" value="OBJ" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="250_maneuverOffenseNamedAreaOfInterest" description="Named area of interest">
    <isAList><isA>Area</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*SAN---****X" /></attributeList>
    <componentList>
      <component name="outline" type="Course" />
      <component name="text" type="Text" value="NAI" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="251_maneuverOffenseTargetedAreaOfInterest" description="Targeted area of interest">
    <isAList><isA>Area</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*SAT---****X" /></attributeList>
    <componentList>
      <component name="outline" type="Course" />
      <component name="text" type="Text" value="TAI" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="220_maneuverGeneralBoundary" description="Boundary">
    <isAList><isA>Line</isA><isA>Named</isA><isA>Echeloned</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*GLB---****X" /></attributeList>
    <componentList><component name="line" type="Course" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="000_maneuverGeneralBoundaryLine" description="Boundary, BL">
    <isAList><isA>Line</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*GLB---****X" /></attributeList>
    <componentList>
      <component name="line" type="Course" />
      <component name="text" type="Text" value="BL" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="223_maneuverGeneralPhaseLine" description="Phase line">
    <isAList><isA>Line</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*GLP---****X" /></attributeList>
    <componentList>
      <component name="line" type="Course" />
      <component name="text" type="Text" value="PL" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="242_maneuverOffenseFinalCoordinationLine" description="Final coordination line">
    <isAList><isA>Line</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*OLF---****X" /></attributeList>
    <componentList>
      <component name="line" type="Course" />
      <component name="text" type="Text" value="FCL" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="243_maneuverOffenseLimitOfAdvance" description="Limit of advance">
    <isAList><isA>Line</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*OLL---****X" /></attributeList>
    <componentList>
      <component name="line" type="Course" />
      <component name="text" type="Text" value="LOA" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="000_maneuverOffenseLineOfDeparture" description="Line of departure">
    <isAList><isA>Line</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*OLT---****X" /></attributeList>
    <componentList>
      <component name="line" type="Course" />
      <component name="text" type="Text" value="LD" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="244_maneuverOffenseLineOfDepartureLineOfContact" description="Line of departure and of contact">
    <isAList><isA>Line</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*OLC---****X" /></attributeList>
    <componentList>
      <component name="line" type="Course" />
      <component name="text" type="Text" value="LD/LC" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="269_fireSupportFireSupportCoordinationLine" description="Fire support coordination line">
    <isAList><isA>Line</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*F*LCF---****X" /></attributeList>
    <componentList>
      <component name="line" type="Course" />
      <component name="text" type="Text" value="FSCL" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="270_fireSupportCoordinatedFireLine" description="Coordinated fire line">
    <isAList><isA>Line</isA><isA>Named</isA><isA>Dashed</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*F*LCC---****X" /></attributeList>
    <componentList>
      <component name="line" type="Course" />
      <component name="text" type="Text" value="CFL" />
    </componentList>
  </shapeDefinition>
</vocabulary>
