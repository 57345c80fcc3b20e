<?xml version="1.0" encoding="UTF-8"?>
<!-- Frames, and the parts that icons are composed of. A friendly frame is 84 by 56, a hostile one 80 by 80, a neutral
     one 62 by 62 and an unknown one 78 by 78, about the origin. A path with a hostile form is tied to the frame. Unless
     it has forms for them, it is squeezed to fit a neutral frame, and has its hostile form in an unknown one. -->
<vocabulary>
  <shapeDefinition name="FriendlyFrame">
    <isAList><isA>Frame</isA></isAList>
    <componentList><component name="outline" type="Path" path="-42,-28 42,-28 42,28 -42,28 -42,-28" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="HostileFrame">
    <isAList><isA>Frame</isA></isAList>
    <componentList><component name="outline" type="Path" path="0,-40 40,0 0,40 -40,0 0,-40" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="NeutralFrame">
    <isAList><isA>Frame</isA></isAList>
    <componentList><component name="outline" type="Path" path="-31,-31 31,-31 31,31 -31,31 -31,-31" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="UnknownFrame">
    <isAList><isA>Frame</isA></isAList>
    <componentList>
      <component name="outline" type="Path" path="arc 0,-20 20,19 180,360; arc 20,0 19,20 -90,90; arc 0,20 20,19 0,180; arc -20,0 19,20 90,270" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="RisingDiagonal">
    <componentList><component name="line" type="Path" path="-42,28 42,-28" hostile="-21,19 21,-19" unknown="-25,20 25,-20" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="FallingDiagonal">
    <componentList><component name="line" type="Path" path="-42,-28 42,28" hostile="-21,-19 21,19" unknown="-25,-20 25,20" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="Upright">
    <componentList><component name="line" type="Path" path="0,-28 0,28" hostile="0,-40 0,40" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="Crossbar">
    <componentList><component name="line" type="Path" path="-42,0 42,0" hostile="-40,0 40,0" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="LowBar">
    <componentList><component name="line" type="Path" path="-42,13 42,13" hostile="-27,13 27,13" unknown="-34,13 34,13" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="GunBar">
    <componentList><component name="line" type="Path" path="-28,-28 -28,28" hostile="-25,-15 -25,15" neutral="-25,-31 -25,31" unknown="-25,-20 -25,20" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="Wedge">
    <componentList>
      <component name="sides" type="Path" path="-42,28 0,-28 42,28" hostile="-21,19 0,-40 21,19" unknown="-24,20 0,-38 24,20" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="Dome">
    <componentList>
      <component name="arc" type="Path" path="arc 0,28 42,15 180,360" hostile="arc 0,23 17,11 180,360" unknown="arc 0,20 24,9 180,360" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="Flash">
    <componentList>
      <component name="bolt" type="Path" path="-42,-28 0,6 0,-6 42,28" hostile="-21,-19 0,6 0,-6 21,19" unknown="-25,-20 0,6 0,-6 25,20" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="ShortWaves">
    <isAList><isA>Waves</isA></isAList>
    <componentList>
      <component name="waves" type="Path" path="arc -37.3333,0 4.66667,6 180,0; arc -28,0 4.66667,6 180,360; arc -18.6667,0 4.66667,6 180,0; arc -9.33333,0 4.66667,6 180,360; arc 0,0 4.66667,6 180,0; arc 9.33333,0 4.66667,6 180,360; arc 18.6667,0 4.66667,6 180,0; arc 28,0 4.66667,6 180,360; arc 37.3333,0 4.66667,6 180,0" hostile="arc -32,0 4,6 180,0; arc -24,0 4,6 180,360; arc -16,0 4,6 180,0; arc -8,0 4,6 180,360; arc 0,0 4,6 180,0; arc 8,0 4,6 180,360; arc 16,0 4,6 180,0; arc 24,0 4,6 180,360; arc 32,0 4,6 180,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="OtherShortWaves">
    <isAList><isA>Waves</isA></isAList>
    <componentList>
      <component name="waves" type="Path" path="arc -37.8,0 4.2,-6 180,0; arc -29.4,0 4.2,-6 180,360; arc -21,0 4.2,-6 180,0; arc -12.6,0 4.2,-6 180,360; arc -4.2,0 4.2,-6 180,0; arc 4.2,0 4.2,-6 180,360; arc 12.6,0 4.2,-6 180,0; arc 21,0 4.2,-6 180,360; arc 29.4,0 4.2,-6 180,0; arc 37.8,0 4.2,-6 180,360" hostile="arc -31.5,0 4.5,-6 180,0; arc -22.5,0 4.5,-6 180,360; arc -13.5,0 4.5,-6 180,0; arc -4.5,0 4.5,-6 180,360; arc 4.5,0 4.5,-6 180,0; arc 13.5,0 4.5,-6 180,360; arc 22.5,0 4.5,-6 180,0; arc 31.5,0 4.5,-6 180,360" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="LongWaves">
    <isAList><isA>Waves</isA></isAList>
    <componentList>
      <component name="waves" type="Path" path="arc -35,0 7,6 180,0; arc -21,0 7,6 180,360; arc -7,0 7,6 180,0; arc 7,0 7,6 180,360; arc 21,0 7,6 180,0; arc 35,0 7,6 180,360" hostile="arc -30,0 6,6 180,0; arc -18,0 6,6 180,360; arc -6,0 6,6 180,0; arc 6,0 6,6 180,360; arc 18,0 6,6 180,0; arc 30,0 6,6 180,360" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="MiddlingWaves">
    <isAList><isA>Waves</isA></isAList>
    <componentList>
      <component name="waves" type="Path" path="arc -36,0 6,7 180,0; arc -24,0 6,7 180,360; arc -12,0 6,7 180,0; arc 0,0 6,7 180,360; arc 12,0 6,7 180,0; arc 24,0 6,7 180,360; arc 36,0 6,7 180,0" hostile="arc -30,0 5,7 180,0; arc -20,0 5,7 180,360; arc -10,0 5,7 180,0; arc 0,0 5,7 180,360; arc 10,0 5,7 180,0; arc 20,0 5,7 180,360; arc 30,0 5,7 180,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="OtherMiddlingWaves">
    <isAList><isA>Waves</isA></isAList>
    <componentList>
      <component name="waves" type="Path" path="arc -36,0 6,-7 180,0; arc -24,0 6,-7 180,360; arc -12,0 6,-7 180,0; arc 0,0 6,-7 180,360; arc 12,0 6,-7 180,0; arc 24,0 6,-7 180,360; arc 36,0 6,-7 180,0" hostile="arc -30,0 5,-7 180,0; arc -20,0 5,-7 180,360; arc -10,0 5,-7 180,0; arc 0,0 5,-7 180,360; arc 10,0 5,-7 180,0; arc 20,0 5,-7 180,360; arc 30,0 5,-7 180,0" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="OtherLongWaves">
    <isAList><isA>Waves</isA></isAList>
    <componentList>
      <component name="waves" type="Path" path="arc -35,0 7,-6 180,0; arc -21,0 7,-6 180,360; arc -7,0 7,-6 180,0; arc 7,0 7,-6 180,360; arc 21,0 7,-6 180,0; arc 35,0 7,-6 180,360" hostile="arc -29.2,0 5.83,-6 180,0; arc -17.5,0 5.83,-6 180,360; arc -5.83,0 5.83,-6 180,0; arc 5.83,0 5.83,-6 180,360; arc 17.5,0 5.83,-6 180,0; arc 29.2,0 5.83,-6 180,360" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="OvalTrack">
    <isAList><isA>Track</isA></isAList>
    <componentList><component name="outline" type="Path" path="arc 0,0 26,13 0,360" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="FlatTrack">
    <isAList><isA>Track</isA></isAList>
    <componentList>
      <component name="outline" type="Path" path="arc 14,0 12,12 -90,90; arc -14,0 12,12 90,270; 14,-12" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="SmallTrack">
    <componentList>
      <component name="outline" type="Path" path="arc 7,19 4,4 -90,90; arc -7,19 4,4 90,270; 7,15" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="CloseWheels">
    <isAList><isA>Wheels</isA></isAList>
    <componentList>
      <component name="left" type="Path" path="arc -16,13 3,3 0,360" />
      <component name="middle" type="Path" path="arc 0,13 3,3 0,360" />
      <component name="right" type="Path" path="arc 16,13 3,3 0,360" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="LowWheels">
    <isAList><isA>Wheels</isA></isAList>
    <componentList>
      <component name="left" type="Path" path="arc -14,18 4,4 0,360" />
      <component name="middle" type="Path" path="arc 0,18 4,4 0,360" />
      <component name="right" type="Path" path="arc 14,18 4,4 0,360" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="Truck">
    <componentList>
      <component name="bed" type="Path" path="-23,13 23,13" />
      <component name="left" type="Path" path="arc -20,16 3,3 0,360" />
      <component name="right" type="Path" path="arc 20,16 3,3 0,360" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="Wings">
    <componentList>
      <component name="left" type="Path" path="arc -7,23 7,7 180,360" />
      <component name="right" type="Path" path="arc 7,23 7,7 180,360" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="Vee">
    <componentList><component name="vee" type="Path" path="-9,-26 0,-14 9,-26" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="Mountain">
    <componentList><component name="peak" type="Path" path="-9,25 0,11 9,25 -9,25" style="filled" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="BowTie">
    <isAList><isA>Rotor</isA></isAList>
    <componentList>
      <component name="left" type="Path" path="0,0 -23,-9 -23,9 0,0" style="filled" />
      <component name="right" type="Path" path="0,0 23,-9 23,9 0,0" style="filled" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="BowTieOnMast">
    <isAList><isA>Rotor</isA></isAList>
    <componentList>
      <component name="left" type="Path" path="0,0 -23,-9 -23,9 0,0" style="filled" />
      <component name="right" type="Path" path="0,0 23,-9 23,9 0,0" style="filled" />
      <component name="mast" type="Path" path="0,0 0,22" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="SmallPropeller">
    <componentList>
      <component name="left" type="Path" path="0,-17 -13,-21 -15,-17 -13,-13 0,-17" style="filled" />
      <component name="right" type="Path" path="0,-17 13,-21 15,-17 13,-13 0,-17" style="filled" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="Bridge">
    <componentList>
      <component name="span" type="Path" path="-22,10 -22,-10 22,-10 22,10" />
      <component name="pier" type="Path" path="0,-10 0,6" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="SmallBridge">
    <componentList>
      <component name="span" type="Path" path="-14,6 -14,-6 14,-6 14,6" />
      <component name="pier" type="Path" path="0,-6 0,4" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="Ball">
    <componentList><component name="ball" type="Path" path="arc 0,0 8,8 0,360" style="filled" /></componentList>
  </shapeDefinition>
  <shapeDefinition name="Rockets">
    <componentList>
      <component name="upper" type="Path" path="-9,-18 0,-26 9,-18" />
      <component name="lower" type="Path" path="-9,-12 0,-20 9,-12" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="Mortar">
    <componentList>
      <component name="base" type="Path" path="arc 0,8 3,3 0,360" />
      <component name="barrel" type="Path" path="0,5 0,-12" />
      <component name="head" type="Path" path="-6,-6 0,-12 6,-6" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="RaisedMortar">
    <componentList>
      <component name="base" type="Path" path="arc 0,-4 3,3 0,360" />
      <component name="barrel" type="Path" path="0,-7 0,-24" />
      <component name="head" type="Path" path="-6,-18 0,-24 6,-18" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="Retorts">
    <componentList>
      <component name="rising" type="Path" path="arc 14,14 28,22 180,275" />
      <component name="falling" type="Path" path="arc -14,14 28,22 265,360" />
      <component name="left" type="Path" path="arc -19,-5 3.5,3.5 0,360" style="filled" />
      <component name="right" type="Path" path="arc 19,-5 3.5,3.5 0,360" style="filled" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="Loudspeaker">
    <componentList>
      <component name="body" type="Path" path="5,-6 -14,-6 -14,6 5,6 10,11 10,-11 5,-6" />
      <component name="sound" type="Path" path="10,-8 16,-8 | 10,-3 16,-3 | 10,3 16,3 | 10,8 16,8" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="Spokes">
    <componentList>
      <component name="rim" type="Path" path="arc 0,0 12,12 0,360" />
      <component name="spokes" type="Path" path="0,-12 0,12 | -10,-6 10,6 | -10,6 10,-6" />
    </componentList>
  </shapeDefinition>
  <shapeDefinition name="Wrench">
    <componentList>
      <component name="handle" type="Path" path="-10,0 10,0" />
      <component name="left" type="Path" path="arc -17,0 7,7 -90,90" />
      <component name="right" type="Path" path="arc 17,0 7,7 90,270" />
    </componentList>
  </shapeDefinition>
</vocabulary>
