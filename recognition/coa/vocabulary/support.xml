<?xml version="1.0" encoding="UTF-8"?>
<!-- Aviation, engineer, support, headquarters and special operations units. -->
<vocabulary>
  <shapeDefinition name="000_unit" description="Unit">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*U-----*****" /></attributeList>
    <componentList><component name="frame" type="Frame" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="045_aviation" description="Aviation">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCV---*****" /></attributeList>
    <componentList><component name="frame" type="Frame" /><component name="rotor" type="BowTie" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="000_aviationRotaryWing" description="Aviation, rotary wing">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCVR--*****" /></attributeList>
    <componentList><component name="frame" type="Frame" /><component name="rotor" type="BowTieOnMast" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="048_aviationRotaryWingAttack" description="Aviation, rotary wing, attack">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCVRA-*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="rotor" type="Rotor" />
      <component name="role" type="Text" value="A" at="0,-18" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="049_aviationRotaryWingUtility" description="Aviation, rotary wing, utility">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCVRU-*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="rotor" type="Rotor" />
      <component name="role" type="Text" value="U" at="0,-18" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="051_aviationRotaryWingUtilityLight" description="Aviation, rotary wing, utility, light">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCVRUL*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="rotor" type="BowTie" />
      <component name="role" type="Text" value="U" at="0,-18" />
      <component name="class" type="Text" value="L" at="0,20" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="053_aviationRotaryWingUtilityMedium" description="Aviation, rotary wing, utility, medium">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCVRUM*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="rotor" type="BowTie" />
      <component name="role" type="Text" value="U" at="0,-18" />
      <component name="class" type="Text" value="M" at="0,20" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="055_aviationRotaryWingUtilityHeavy" description="Aviation, rotary wing, utility, heavy">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCVRUH*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="rotor" type="BowTie" />
      <component name="role" type="Text" value="U" at="0,-18" />
      <component name="class" type="Text" value="H" at="0,20" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="063_engineer" description="Engineer">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCE---*****" /></attributeList>
    <componentList><component name="frame" type="Frame" /><component name="bridge" type="Bridge" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="065_engineerCombatAirAssault" description="Engineer, combat, air assault">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCECS-*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="bridge" type="Bridge" />
      <component name="vee" type="Vee" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="066_engineerCombatAirborne" description="Engineer, combat, airborne">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCECA-*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="bridge" type="Bridge" />
      <component name="wings" type="Wings" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="070_engineerCombatMechanized" description="Engineer, combat, mechanized">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCECT-*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="bridge" type="SmallBridge" />
      <component name="track" type="Track" />
    </componentList>
    <constraintList>
      <constraint name="Contains"><param component="track" /><param component="frame" referencePoint="Center" /></constraint>
      <constraint name="Contains"><param component="track" /><param component="bridge" /></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="071_engineerCombatReconnaissance" description="Engineer, combat, reconnaissance">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCECR-*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="bridge" type="Bridge" />
      <component name="rising" type="RisingDiagonal" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="106_combatSupportNBC" description="Nuclear, biological and chemical">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UUA---*****" /></attributeList>
    <componentList><component name="frame" type="Frame" /><component name="retorts" type="Retorts" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="107_combatSupportMilitaryIntelligence" description="Military intelligence">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UUM---*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="text" type="Text" value="MI" at="0,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="109_combatSupportLawEnforcementMilitaryPolice" description="Military police">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UULM--*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="text" type="Text" value="MP" at="0,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="000_combatSupportSignal" description="Signal">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UUS---*****" /></attributeList>
    <componentList><component name="frame" type="Frame" /><component name="flash" type="Flash" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="131_combatServiceSupportHq" description="Command and control">
    <isAList><isA>Unit</isA></isAList>
    <attributeList>
      <attribute key="ATTR_SIDC" value="S*G*UH----*****" />
      <attribute key="ATTR_STAFF" value="required" />
    </attributeList>
    <componentList><component name="frame" type="Frame" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="132_combatServiceSupportHqTOC" description="Tactical operations center">
    <isAList><isA>Unit</isA></isAList>
    <attributeList>
      <attribute key="ATTR_SIDC" value="S*G*UH----*****" />
      <attribute key="ATTR_STAFF" value="required" />
    </attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="text" type="Text" value="TOC" at="0,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="133_combatServiceSupportHqBDOC" description="Base defense operations center">
    <isAList><isA>Unit</isA></isAList>
    <attributeList>
      <attribute key="ATTR_SIDC" value="S*G*UH----*****" />
      <attribute key="ATTR_STAFF" value="required" />
    </attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="text" type="Text" value="BDOC" at="0,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="134_combatServiceSupportHqCTCP" description="Combat trains command post">
    <isAList><isA>Unit</isA></isAList>
    <attributeList>
      <attribute key="ATTR_SIDC" value="S*G*UH----*****" />
      <attribute key="ATTR_STAFF" value="required" />
    </attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="text" type="Text" value="CTCP" at="0,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="135_combatServiceSupportHqMAIN" description="Main command post">
    <isAList><isA>Unit</isA></isAList>
    <attributeList>
      <attribute key="ATTR_SIDC" value="S*G*UH----*****" />
      <attribute key="ATTR_STAFF" value="required" />
    </attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="text" type="Text" value="MAIN" at="0,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="136_combatServiceSupportHqTAC" description="Tactical command post">
    <isAList><isA>Unit</isA></isAList>
    <attributeList>
      <attribute key="ATTR_SIDC" value="S*G*UH----*****" />
      <attribute key="ATTR_STAFF" value="required" />
    </attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="text" type="Text" value="TAC" at="0,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="137_combatServiceSupportHqJTF" description="Joint task force">
    <isAList><isA>Unit</isA></isAList>
    <attributeList>
      <attribute key="ATTR_SIDC" value="S*G*UH----*****" />
      <attribute key="ATTR_STAFF" value="required" />
    </attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="text" type="Text" value="JTF" at="0,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="293_combatServiceSupportSupply" description="Supply">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*USS---*****" /></attributeList>
    <componentList><component name="frame" type="Frame" /><component name="bar" type="LowBar" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="000_combatServiceSupportMedical" description="Medical">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*USM---*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="upright" type="Upright" />
      <component name="crossbar" type="Crossbar" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="000_combatServiceSupportTransportation" description="Transportation">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UST---*****" /></attributeList>
    <componentList><component name="frame" type="Frame" /><component name="wheel" type="Spokes" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="000_combatServiceSupportMaintenance" description="Maintenance">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*USX---*****" /></attributeList>
    <componentList><component name="frame" type="Frame" /><component name="wrench" type="Wrench" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="194_specialOperationsForcesGroundSpecialForces" description="Special forces">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*F*GS----*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="text" type="Text" value="SF" at="0,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="195_specialOperationsForcesGroundPsychologicalOperations" description="Psychological operations">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*F*GP----*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="loudspeaker" type="Loudspeaker" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="196_specialOperationsForcesGroundPsychologicalOperationsFixedWingAviation" description="Psychological operations, fixed wing">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*F*GPA---*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="loudspeaker" type="Loudspeaker" />
      <component name="propeller" type="SmallPropeller" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="197_specialOperationsForcesGroundCivilianAffairs" description="Civil affairs">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*F*GC----*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="text" type="Text" value="CA" at="0,0" />
    </componentList>
  </shapeDefinition>
</vocabulary>
