<?xml version="1.0" encoding="UTF-8"?>
<!-- Tactical tasks and other graphics that may point any way, and be stretched or mirrored. -->
<vocabulary>
  <shapeDefinition name="200_taskBlock" description="Block">
    <isAList><isA>Turnable</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*T*B-----****X" /></attributeList>
    <componentList>
      <component name="stem" type="Path" path="-38,0 38,0" />
      <component name="bar" type="Path" path="38,-32 38,32" />
      <component name="text" type="Text" value="B" at="0,0" />
    </componentList>
    <constraintList>
      <constraint name="Perpendicular" thresholdMultiplier="1.5"><param component="stem" /><param component="bar" /></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="258_mobilitySurvivabilityObstacleEffectBlock" description="Obstacle effect, block">
    <isAList><isA>Turnable</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*M*OEB---****X" /></attributeList>
    <componentList>
      <component name="stem" type="Path" path="-38,0 38,0" />
      <component name="bar" type="Path" path="38,-32 38,32" />
    </componentList>
    <constraintList>
      <constraint name="Perpendicular" thresholdMultiplier="1.5"><param component="stem" /><param component="bar" /></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="207_taskPenetrate" description="Penetrate">
    <isAList><isA>Turnable</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*T*P-----****X" /></attributeList>
    <componentList>
      <component name="stem" type="Path" path="-38,0 38,0" />
      <component name="head" type="Path" path="31,-6 38,0 31,6" />
      <component name="bar" type="Path" path="38,-32 38,32" />
      <component name="text" type="Text" value="P" at="0,0" />
    </componentList>
    <constraintList>
      <constraint name="Perpendicular" thresholdMultiplier="1.5"><param component="stem" /><param component="bar" /></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="307_taskClear" description="Clear">
    <isAList><isA>Turnable</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*T*X-----****X" /></attributeList>
    <componentList>
      <component name="bar" type="Path" path="38,-32 38,32" />
      <component name="stems" type="Path" path="-38,-19 38,-19 | -38,0 38,0 | -38,19 38,19" />
      <component name="first" type="Path" path="32,-24 38,-19 32,-14" />
      <component name="second" type="Path" path="32,-5 38,0 32,5" />
      <component name="third" type="Path" path="32,14 38,19 32,24" />
      <component name="text" type="Text" value="C" at="0,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="201_taskDisrupt" description="Disrupt">
    <isAList><isA>Turnable</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*T*T-----****X" /></attributeList>
    <componentList>
      <component name="bar" type="Path" path="-24,-28 -24,28" />
      <component name="stems" type="Path" path="-24,-28 40,-28 | -38,0 26,0 | -24,28 12,28" />
      <component name="first" type="Path" path="34,-33 40,-28 34,-23" />
      <component name="second" type="Path" path="20,-5 26,0 20,5" />
      <component name="third" type="Path" path="6,23 12,28 6,33" />
      <component name="text" type="Text" value="D" at="0,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="296_taskBreach" description="Breach">
    <isAList><isA>Turnable</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*T*H-----****X" /></attributeList>
    <componentList>
      <component name="bracket" type="Path" path="36,-28 -38,-28 -38,28 36,28" />
      <component name="ticks" type="Path" path="32,-33 40,-23 | 32,33 40,23" />
      <component name="text" type="Text" value="B" at="-38,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="309_taskBypass" description="Bypass">
    <isAList><isA>Turnable</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*T*Y-----****X" /></attributeList>
    <componentList>
      <component name="bracket" type="Path" path="38,-28 -38,-28 -38,28 38,28" />
      <component name="first" type="Path" path="32,-33 38,-28 32,-23" />
      <component name="second" type="Path" path="32,23 38,28 32,33" />
      <component name="text" type="Text" value="B" at="-38,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="208_taskSecurityScreen" description="Screen">
    <isAList><isA>Turnable</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*T*US----****X" /></attributeList>
    <componentList>
      <component name="left" type="Path" path="-8,0 -28,-3 -23,3 -50,0" />
      <component name="leftHead" type="Path" path="-46,4 -50,0 -45,-3" />
      <component name="right" type="Path" path="8,0 28,-3 23,3 50,0" />
      <component name="rightHead" type="Path" path="45,-3 50,0 46,4" />
      <component name="text" type="Text" value="S" at="0,0" twice="true" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="209_taskSecurityGuard" description="Guard">
    <isAList><isA>Turnable</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*T*UG----****X" /></attributeList>
    <componentList>
      <component name="left" type="Path" path="-8,0 -28,-3 -23,3 -50,0" />
      <component name="leftHead" type="Path" path="-46,4 -50,0 -45,-3" />
      <component name="right" type="Path" path="8,0 28,-3 23,3 50,0" />
      <component name="rightHead" type="Path" path="45,-3 50,0 46,4" />
      <component name="text" type="Text" value="G" at="0,0" twice="true" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="210_taskSecurityCover" description="Cover">
    <isAList><isA>Turnable</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*T*UC----****X" /></attributeList>
    <componentList>
      <component name="left" type="Path" path="-8,0 -28,-3 -23,3 -50,0" />
      <component name="leftHead" type="Path" path="-46,4 -50,0 -45,-3" />
      <component name="right" type="Path" path="8,0 28,-3 23,3 50,0" />
      <component name="rightHead" type="Path" path="45,-3 50,0 46,4" />
      <component name="text" type="Text" value="C" at="0,0" twice="true" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="295_taskSeize" description="Seize">
    <isAList><isA>Turnable</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*T*Z-----****X" /></attributeList>
    <componentList>
      <component name="circle" type="Path" path="arc -38,6 10,10 0,360" />
      <component name="arc" type="Path" path="arc 8,36 52,52 226,325" />
      <component name="head" type="Path" path="50,-4 50,6 40,4" />
      <component name="text" type="Text" value="S" at="6,-16" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="311_taskWithdraw" description="Withdraw">
    <isAList><isA>Turnable</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*T*W-----****X" /></attributeList>
    <componentList>
      <component name="path" type="Path" path="arc 24,0 20,20 -90,90; -44,20" />
      <component name="head" type="Path" path="-37,26 -44,20 -37,14" />
      <component name="text" type="Text" value="W" at="-10,20" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="297_taskSecure" description="Secure">
    <isAList><isA>Turnable</isA><isA>Round</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*T*S-----****X" /></attributeList>
    <componentList>
      <component name="ring" type="Path" path="arc 0,0 35,35 180,510" />
      <component name="head" type="Path" path="-31,27 -30,18 -22,21" />
      <component name="text" type="Text" value="S" at="35,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="308_taskOccupy" description="Occupy">
    <isAList><isA>Turnable</isA><isA>Round</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*T*O-----****X" /></attributeList>
    <componentList>
      <component name="ring" type="Path" path="arc 0,0 35,35 180,510" />
      <component name="cross" type="Path" path="-37,16 -23,20 | -28,11 -32,25" />
      <component name="text" type="Text" value="O" at="35,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="310_taskRetain" description="Retain">
    <isAList><isA>Turnable</isA><isA>Round</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*T*Q-----****X" /></attributeList>
    <componentList>
      <component name="ring" type="Path" path="arc 0,0 32,32 180,510" />
      <component name="head" type="Path" path="-29,25 -28,16 -20,19" />
      <component name="ticks" type="Path" path="-30,-11 -36,-13 | -23,-23 -27,-27 | -11,-30 -13,-36 | 3,-32 3,-38 | 16,-28 19,-33 | 26,-18 31,-22 | 32,-6 37,-7 | 31,8 37,10 | 25,21 29,24 | 14,29 16,34 | 0,32 0,38 | -14,29 -16,34" repeats="true" />
      <component name="text" type="Text" value="R" at="32,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="205_taskDestroy" description="Destroy">
    <isAList><isA>Point</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*T*D-----****X" /></attributeList>
    <componentList>
      <component name="falling" type="Path" path="-44,-24 -8,-4 | 8,4 44,24" />
      <component name="rising" type="Path" path="-44,24 -8,4 | 8,-4 44,-24" />
      <component name="text" type="Text" value="D" at="0,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="206_taskNeutralize" description="Neutralize">
    <isAList><isA>Point</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*T*N-----****X" /></attributeList>
    <componentList>
      <component name="falling" type="Path" path="-44,-24 -8,-4 | 8,4 44,24" />
      <component name="rising" type="Path" path="-44,24 -8,4 | 8,-4 44,-24" style="dashed" />
      <component name="text" type="Text" value="N" at="0,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="247_maneuverOffenseAttackByFirePosition" description="Attack by fire position">
    <isAList><isA>Turnable</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*OAF---****X" /></attributeList>
    <componentList>
      <component name="position" type="Path" path="-34,-40 -24,-30 -24,30 -34,40" />
      <component name="stem" type="Path" path="-24,0 34,0" />
      <component name="head" type="Path" path="27,-6 34,0 27,6" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="248_maneuverOffenseSupportByFirePosition" description="Support by fire position">
    <isAList><isA>Turnable</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*OAS---****X" /></attributeList>
    <componentList>
      <component name="position" type="Path" path="-31,36 -23,28 23,28 31,36" />
      <component name="stems" type="Path" path="-23,28 -36,-34 | 23,28 36,-34" />
      <component name="first" type="Path" path="-40,-27 -36,-34 -30,-29" />
      <component name="second" type="Path" path="30,-29 36,-34 40,-27" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="261_mobilitySurvivabilityObstacleBypassBridgeOrGap" description="Bridge or gap">
    <isAList><isA>Turnable</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*M*BCB---****X" /></attributeList>
    <componentList>
      <component name="first" type="Path" path="-46,-18 -37,-9 37,-9 46,-18" />
      <component name="second" type="Path" path="-46,18 -37,9 37,9 46,18" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="262_mobilitySurvivabilityObstacleBypassLane" description="Lane">
    <isAList><isA>Turnable</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*M*BCL---****X" /></attributeList>
    <componentList>
      <component name="stem" type="Path" path="-42,0 42,0" />
      <component name="first" type="Path" path="-49,-7 -42,0 -49,7" />
      <component name="second" type="Path" path="49,-7 42,0 49,7" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="268_fireSupportFinalProtectiveFire" description="Final protective fire">
    <isAList><isA>Turnable</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*F*LTF---****X" /></attributeList>
    <componentList>
      <component name="line" type="Path" path="-48,0 48,0" />
      <component name="ends" type="Path" path="-48,-6 -48,6 | 48,-6 48,6" />
      <component name="text" type="Text" value="FPF" at="0,10" />
    </componentList>
  </shapeDefinition>
</vocabulary>
