<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="12" columns="4">
 <image source="../tiles.png" width="64" height="48"/>
</tileset>
