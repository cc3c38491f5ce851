<samples>
  <overlapping name="Rooms" N="3" size="24" periodic="True"/>
  <simpletiled name="Pipes" size="12"/>
  <simpletiled name="Pipes" subset="Plain" size="12" screenshots="1"/>
</samples>
