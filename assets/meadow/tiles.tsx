<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="40" columns="8">
 <image source="tiles.png" width="128" height="80"/>
 <tile id="24" type="coin">
  <properties>
   <property name="worth" type="int" value="10"/>
  </properties>
  <animation>
   <frame tileid="24" duration="120"/>
   <frame tileid="25" duration="120"/>
   <frame tileid="26" duration="120"/>
   <frame tileid="27" duration="120"/>
  </animation>
 </tile>
 <tile id="28" type="water">
  <animation>
   <frame tileid="28" duration="180"/>
   <frame tileid="29" duration="180"/>
   <frame tileid="30" duration="180"/>
   <frame tileid="31" duration="180"/>
  </animation>
 </tile>
 <tile id="32" type="water"/>
 <tile id="33" type="Sign"/>
 <tile id="34" type="Player">
  <animation>
   <frame tileid="34" duration="160"/>
   <frame tileid="35" duration="160"/>
  </animation>
 </tile>
 <tile id="36" type="Slime">
  <animation>
   <frame tileid="36" duration="300"/>
   <frame tileid="37" duration="300"/>
  </animation>
 </tile>
</tileset>
