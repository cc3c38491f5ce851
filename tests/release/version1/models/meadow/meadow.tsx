<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="Meadow" tilewidth="16" tileheight="16" tilecount="12" columns="6">
 <transformations hflip="0" vflip="0" rotate="1" preferuntransformed="1"/>
 <image source="meadow.png" width="96" height="32"/>
 <tile id="0" probability="12"/>
 <tile id="1" probability="2"/>
 <tile id="2" probability="0.4"/>
 <tile id="4" probability="0.02"/>
 <tile id="5" probability="0.4"/>
 <tile id="6" probability="10"/>
 <tile id="7" probability="0.4"/>
 <tile id="9" probability="0.02"/>
 <tile id="10" probability="0.4"/>
 <tile id="11" probability="8"/>
 <wangsets>
  <wangset name="Land" type="corner" tile="0">
   <wangcolor name="Grass" color="#78b85c" tile="0" probability="1"/>
   <wangcolor name="Water" color="#488ccc" tile="6" probability="1"/>
   <wangcolor name="Forest" color="#2e7042" tile="11" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="2" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="3" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="4" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="5" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="6" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="7" wangid="0,1,0,1,0,1,0,3"/>
   <wangtile tileid="8" wangid="0,3,0,1,0,1,0,3"/>
   <wangtile tileid="9" wangid="0,1,0,3,0,1,0,3"/>
   <wangtile tileid="10" wangid="0,3,0,3,0,1,0,3"/>
   <wangtile tileid="11" wangid="0,3,0,3,0,3,0,3"/>
  </wangset>
 </wangsets>
</tileset>
