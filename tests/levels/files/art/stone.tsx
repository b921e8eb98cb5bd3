<?xml version="1.0" encoding="UTF-8"?>
<tileset name="stone" tilewidth="16" tileheight="16" tilecount="16" columns="4">
 <image source="stone.png" width="64" height="64"/>
 <tile id="1" type="masonry"/>
 <tile id="2">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="solid" type="bool" value="false"/>
   <property name="depth" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="kind" value="lava"/>
  </properties>
 </tile>
 <tile id="7">
  <objectgroup>
   <object id="1" x="2" y="2" width="12" height="12"/>
  </objectgroup>
 </tile>
 <tile id="8" type="door"/>
 <wangsets>
  <wangset name="Outside" type="corner" tile="-1">
   <wangcolor name="Grass" color="#00ff00" tile="-1" probability="1"/>
   <wangcolor name="Lake" color="#0000ff" tile="-1" probability="1"/>
   <wangtile tileid="5" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="6" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="9" wangid="0,1,0,1,0,1,0,2"/>
  </wangset>
 </wangsets>
</tileset>
