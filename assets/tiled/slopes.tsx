<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="slopes" tilewidth="64" tileheight="48" tilecount="18" columns="9">
 <tileoffset x="0" y="16"/>
 <grid orientation="isometric" width="64" height="32"/>
 <image source="slopes.png" width="576" height="96"/>
 <tile id="0">
  <properties>
   <property name="terrain" value="grass"/>
   <property name="shape" value="Flat"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="terrain" value="grass"/>
   <property name="shape" value="East"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="terrain" value="grass"/>
   <property name="shape" value="South"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="terrain" value="grass"/>
   <property name="shape" value="West"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="terrain" value="grass"/>
   <property name="shape" value="North"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="terrain" value="grass"/>
   <property name="shape" value="SouthWest"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="terrain" value="grass"/>
   <property name="shape" value="NorthWest"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="terrain" value="grass"/>
   <property name="shape" value="NorthEast"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="terrain" value="grass"/>
   <property name="shape" value="SouthEast"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="terrain" value="water"/>
   <property name="blocked" type="bool" value="true"/>
   <property name="opaque" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="terrain" value="swamp"/>
   <property name="cost" type="int" value="3"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="terrain" value="rock"/>
   <property name="blocked" type="bool" value="true"/>
   <property name="opaque" type="bool" value="true"/>
   <property name="height" type="int" value="0"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="terrain" value="bridge"/>
   <property name="deck" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="terrain" value="paving"/>
  </properties>
 </tile>
</tileset>
