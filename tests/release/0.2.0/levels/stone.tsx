<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="stone" tilewidth="16" tileheight="16" tilecount="3" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="floor">
  <image format="png">
   <data encoding="base64"></data>
  </image>
 </tile>
 <tile id="1">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <image format="png">
   <data encoding="base64"></data>
  </image>
 </tile>
 <tile id="2" type="water">
  <image format="png">
   <data encoding="base64"></data>
  </image>
 </tile>
</tileset>
