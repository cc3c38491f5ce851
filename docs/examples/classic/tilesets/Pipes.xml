<set>
  <tiles>
    <tile name="blank" symmetry="X" weight="2"/>
    <tile name="pipe" symmetry="I"/>
    <tile name="cross" symmetry="X" weight="0.5"/>
  </tiles>
  <neighbors>
    <neighbor left="blank" right="blank"/>
    <neighbor left="blank" right="pipe"/>
    <neighbor left="pipe" right="pipe"/>
    <neighbor left="pipe 1" right="pipe 1"/>
    <neighbor left="pipe 1" right="cross"/>
  </neighbors>
  <subsets>
    <subset name="Plain"><tile name="blank"/><tile name="pipe"/></subset>
  </subsets>
</set>
