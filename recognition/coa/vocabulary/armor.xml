<?xml version="1.0" encoding="UTF-8"?>
<!-- Armor and antiarmor units. -->
<vocabulary>
  <shapeDefinition name="023_armor" description="Armor">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCA---*****" /></attributeList>
    <componentList><component name="frame" type="Frame" /><component name="track" type="Track" /></componentList>
    <constraintList>
      <constraint name="Contains"><param component="track" /><param component="frame" referencePoint="Center" /></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="025_armorTrackedAirborne" description="Armor, tracked, airborne">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCATA-*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="track" type="Track" />
      <component name="wings" type="Wings" />
    </componentList>
    <constraintList>
      <constraint name="Contains"><param component="track" /><param component="frame" referencePoint="Center" /></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="026_armorTrackedAmphibious" description="Armor, tracked, amphibious">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCATW-*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="track" type="Track" />
      <component name="waves" type="Waves" />
    </componentList>
    <constraintList>
      <constraint name="Contains"><param component="track" /><param component="frame" referencePoint="Center" /></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="027_armorTrackedLight" description="Armor, tracked, light">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCATL-*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="track" type="Track" />
      <component name="class" type="Text" value="L" at="0,20" />
    </componentList>
    <constraintList>
      <constraint name="Contains"><param component="track" /><param component="frame" referencePoint="Center" /></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="028_armorTrackedMedium" description="Armor, tracked, medium">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCATM-*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="track" type="Track" />
      <component name="class" type="Text" value="M" at="0,20" />
    </componentList>
    <constraintList>
      <constraint name="Contains"><param component="track" /><param component="frame" referencePoint="Center" /></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="029_armorTrackedHeavy" description="Armor, tracked, heavy">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCATH-*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="track" type="Track" />
      <component name="class" type="Text" value="H" at="0,20" />
    </componentList>
    <constraintList>
      <constraint name="Contains"><param component="track" /><param component="frame" referencePoint="Center" /></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="030_armorWheeled" description="Armor, wheeled">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCAW--*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="track" type="Track" />
      <component name="wheels" type="Wheels" />
    </componentList>
    <constraintList>
      <constraint name="Contains"><param component="track" /><param component="frame" referencePoint="Center" /></constraint>
      <constraint name="Below"><param component="wheels" referencePoint="Center" /><param component="track" referencePoint="Center" /></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="032_armorWheeledAirborne" description="Armor, wheeled, airborne">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCAWA-*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="track" type="Track" />
      <component name="wheels" type="Wheels" />
      <component name="wings" type="Wings" />
    </componentList>
    <constraintList>
      <constraint name="Contains"><param component="track" /><param component="frame" referencePoint="Center" /></constraint>
      <constraint name="Below"><param component="wheels" referencePoint="Center" /><param component="track" referencePoint="Center" /></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="033_armorWheeledAmphibious" description="Armor, wheeled, amphibious">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCAWW-*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="track" type="Track" />
      <component name="wheels" type="Wheels" />
      <component name="waves" type="Waves" />
    </componentList>
    <constraintList>
      <constraint name="Contains"><param component="track" /><param component="frame" referencePoint="Center" /></constraint>
      <constraint name="Below"><param component="wheels" referencePoint="Center" /><param component="track" referencePoint="Center" /></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="034_armorWheeledLight" description="Armor, wheeled, light">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCAWL-*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="track" type="Track" />
      <component name="wheels" type="Wheels" />
      <component name="class" type="Text" value="L" at="0,20" />
    </componentList>
    <constraintList>
      <constraint name="Contains"><param component="track" /><param component="frame" referencePoint="Center" /></constraint>
      <constraint name="Below"><param component="wheels" referencePoint="Center" /><param component="track" referencePoint="Center" /></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="035_armorWheeledMedium" description="Armor, wheeled, medium">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCAWM-*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="track" type="Track" />
      <component name="wheels" type="Wheels" />
      <component name="class" type="Text" value="M" at="0,20" />
    </componentList>
    <constraintList>
      <constraint name="Contains"><param component="track" /><param component="frame" referencePoint="Center" /></constraint>
      <constraint name="Below"><param component="wheels" referencePoint="Center" /><param component="track" referencePoint="Center" /></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="035_armorWheeledHeavy" description="Armor, wheeled, heavy">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCAWH-*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="track" type="Track" />
      <component name="wheels" type="Wheels" />
      <component name="class" type="Text" value="H" at="0,20" />
    </componentList>
    <constraintList>
      <constraint name="Contains"><param component="track" /><param component="frame" referencePoint="Center" /></constraint>
      <constraint name="Below"><param component="wheels" referencePoint="Center" /><param component="track" referencePoint="Center" /></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="037_antiArmor" description="Antiarmor">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCAA--*****" /></attributeList>
    <componentList><component name="frame" type="Frame" /><component name="wedge" type="Wedge" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="038_antiArmorLight" description="Antiarmor, light">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCAAL-*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="wedge" type="Wedge" />
      <component name="class" type="Text" value="L" at="0,20" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="039_antiArmorAirborne" description="Antiarmor, airborne">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCAAM-*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="wedge" type="Wedge" />
      <component name="wings" type="Wings" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="040_antiArmorAirAssault" description="Antiarmor, air assault">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCAAS-*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="wedge" type="Wedge" />
      <component name="vee" type="Vee" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="000_antiArmorArmored" description="Antiarmor, armored">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCAAA-*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="wedge" type="Wedge" />
      <component name="track" type="Track" />
    </componentList>
    <constraintList>
      <constraint name="Contains"><param component="track" /><param component="frame" referencePoint="Center" /></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="043_antiArmorArmoredWheeled" description="Antiarmor, armored, wheeled">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCAAAW*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="wedge" type="Wedge" />
      <component name="track" type="Track" />
      <component name="wheels" type="Wheels" />
    </componentList>
    <constraintList>
      <constraint name="Contains"><param component="track" /><param component="frame" referencePoint="Center" /></constraint>
      <constraint name="Below"><param component="wheels" referencePoint="Center" /><param component="track" referencePoint="Center" /></constraint>
    </constraintList>
  </shapeDefinition>
  <shapeDefinition name="044_antiArmorArmoredAirAssault" description="Antiarmor, armored, air assault">
    <isAList><isA>Unit</isA></isAList>
    <attributeList><attribute key="ATTR_SIDC" value="S*G*UCAAAS*****" /></attributeList>
    <componentList>
      <component name="frame" type="Frame" />
      <component name="wedge" type="Wedge" />
      <component name="track" type="Track" />
      <component name="vee" type="Vee" />
    </componentList>
    <constraintList>
      <constraint name="Contains"><param component="track" /><param component="frame" referencePoint="Center" /></constraint>
    </constraintList>
  </shapeDefinition>
</vocabulary>
