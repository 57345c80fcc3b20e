<?xml version="1.0" encoding="UTF-8"?>
<!-- Arrows along any path. Each head points right, with its tip at the origin and its barbs at -30,-30 and -30,30.
     A rail is the start of a line that may run on anywhere, and a tail is drawn from the far end of the rail.
     A nose stands before the head, at any distance and size. -->
<vocabulary>
  <shapeDefinition name="241_maneuverOffenseAxisOfAdvanceGroundSupportAttack" description="Axis of advance, supporting attack">
    <isAList><isA>Arrow</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*OLAGS-****X" /></attributeList>
    <componentList>
      <component name="head" type="Path" path="-30,-30 0,0 -30,30" />
      <component name="shoulders" type="Path" path="-30,-30 -30,-15 | -30,30 -30,15" />
      <component name="left" type="Path" path="-30,-15 -50,-15" rail="true" />
      <component name="right" type="Path" path="-30,15 -50,15" rail="true" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="239_maneuverOffenseAxisOfAdvanceGroundMainAttack" description="Axis of advance, main attack">
    <isAList><isA>Arrow</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*OLAGM-****X" /></attributeList>
    <componentList>
      <component name="head" type="Path" path="-30,-30 0,0 -30,30" />
      <component name="shoulders" type="Path" path="-30,-30 -30,-15 | -30,30 -30,15" />
      <component name="left" type="Path" path="-30,-15 -50,-15" rail="true" />
      <component name="right" type="Path" path="-30,15 -50,15" rail="true" />
      <component name="chevron" type="Path" path="-30,-15 -13,0 -30,15" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="000_maneuverOffenseAxisOfAdvanceAviation" description="Axis of advance, aviation">
    <isAList><isA>Arrow</isA><isA>Named</isA></isAList>
    <attributeList>
      <attribute key="ATTR_SIDC" value="G*G*OLAV--****X" />
      <attribute key="ATTR_SHAFT" value="crossed" />
    </attributeList>
    <componentList>
      <component name="head" type="Path" path="-30,-30 0,0 -30,30" />
      <component name="shoulders" type="Path" path="-30,-30 -30,-15 | -30,30 -30,15" />
      <component name="left" type="Path" path="-30,-15 -42,-7" rail="true" />
      <component name="right" type="Path" path="-30,15 -42,7" rail="true" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="238_maneuverOffenseAxisOfAdvanceAttack" description="Axis of advance, rotary wing attack">
    <isAList><isA>Arrow</isA><isA>Named</isA></isAList>
    <attributeList>
      <attribute key="ATTR_SIDC" value="G*G*OLAR--****X" />
      <attribute key="ATTR_SHAFT" value="barred" />
    </attributeList>
    <componentList>
      <component name="head" type="Path" path="-30,-30 0,0 -30,30" />
      <component name="shoulders" type="Path" path="-30,-30 -30,-15 | -30,30 -30,15" />
      <component name="left" type="Path" path="-30,-15 -42,-7" rail="true" />
      <component name="right" type="Path" path="-30,15 -42,7" rail="true" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="298_taskCounterattack" description="Counterattack">
    <isAList><isA>Arrow</isA><isA>Dashed</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*T*K-----****X" /></attributeList>
    <componentList>
      <component name="head" type="Path" path="-30,-30 0,0 -30,30" />
      <component name="shoulders" type="Path" path="-30,-30 -30,-15 | -30,30 -30,15" />
      <component name="left" type="Path" path="-30,-15 -50,-15" rail="true" />
      <component name="right" type="Path" path="-30,15 -50,15" rail="true" />
      <component name="text" type="Text" value="CATK" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="299_taskCounterattackByFire" description="Counterattack by fire">
    <isAList><isA>Arrow</isA><isA>Dashed</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*T*KF----****X" /></attributeList>
    <componentList>
      <component name="head" type="Path" path="-30,-30 0,0 -30,30" />
      <component name="shoulders" type="Path" path="-30,-30 -30,-15 | -30,30 -30,15" />
      <component name="left" type="Path" path="-30,-15 -50,-15" rail="true" />
      <component name="right" type="Path" path="-30,15 -50,15" rail="true" />
      <component name="position" type="Path" path="2,-26 8,-20 8,20 2,26" nose="true" />
      <component name="fire" type="Path" path="8,0 26,0 | 18,-5 26,0 18,5" nose="true" />
      <component name="text" type="Text" value="CATK" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="000_maneuverOffenseDirectionOfAttackSupporting" description="Direction of supporting attack">
    <isAList><isA>Arrow</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*OLKGS-****X" /></attributeList>
    <componentList>
      <component name="head" type="Path" path="-30,-30 0,0 -30,30" />
      <component name="shaft" type="Path" path="0,0 -50,0" rail="true" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="000_maneuverOffenseDirectionOfAttackMain" description="Direction of main attack">
    <isAList><isA>Arrow</isA><isA>Named</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*G*OLKGM-****X" /></attributeList>
    <componentList>
      <component name="head" type="Path" path="-30,-30 0,0 -30,30" />
      <component name="inner" type="Path" path="-30,-30 -36,-21 -14,0 -36,21 -30,30" />
      <component name="shaft" type="Path" path="-14,0 -50,0" rail="true" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="259_mobilitySurvivabilityObstacleEffectTurn" description="Obstacle effect, turn">
    <isAList><isA>Arrow</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*M*OET---****X" /></attributeList>
    <componentList>
      <component name="head" type="Path" path="-30,-30 0,0 -30,30 -30,-30" style="filled" />
      <component name="shaft" type="Path" path="-30,0 -60,0" rail="true" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="203_taskFollowAndAssume" description="Follow and assume">
    <isAList><isA>Arrow</isA><isA>Dashed</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*T*A-----****X" /></attributeList>
    <componentList>
      <component name="head" type="Path" path="-30,-30 0,0 -30,30" />
      <component name="inner" type="Path" path="-30,-30 -55,-30 -27,0 -55,30 -30,30" />
      <component name="shaft" type="Path" path="-27,0 -70,0" rail="true" />
      <component name="tail" type="Path" path="0,0 -20,-20 -60,-20 -60,20 -20,20 0,0" tail="true" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="204_taskFollowAndAssumeFollowAnd Support" description="Follow and support">
    <isAList><isA>Arrow</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="G*T*AS----****X" /></attributeList>
    <componentList>
      <component name="head" type="Path" path="-30,-30 0,0 -30,30 -30,-30" style="filled" />
      <component name="shaft" type="Path" path="-30,0 -60,0" rail="true" />
      <component name="tail" type="Path" path="0,0 -20,-20 -70,-20 -50,0 -70,20 -20,20 0,0" tail="true" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="202_taskFix" description="Fix">
    <isAList><isA>Arrow</isA></isAList>
    <attributeList>
      <attribute key="ATTR_SIDC" value="G*T*F-----****X" />
      <attribute key="ATTR_SHAFT" value="zigzag" />
    </attributeList>
    <componentList>
      <component name="head" type="Path" path="-30,-30 0,0 -30,30" />
      <component name="shaft" type="Path" path="0,0 -35,0" rail="true" />
      <component name="text" type="Text" value="F" at="-35,0" optional="true" />
    </componentList>
  </shapeDefinition>
</vocabulary>
