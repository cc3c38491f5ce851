<set>
  <tiles>
    <tile name="blank" symmetry="X" weight="2"/>
    <tile name="pipe" symmetry="I"/>
  </tiles>
  <neighbors>
    <neighbor left="blank" right="blank"/>
    <neighbor left="blank" right="pipe"/>
    <neighbor left="pipe" right="pipe"/>
    <neighbor left="pipe 1" right="pipe 1"/>
  </neighbors>
  <subsets>
    <subset name="All"><tile name="blank"/><tile name="pipe"/></subset>
  </subsets>
</set>
