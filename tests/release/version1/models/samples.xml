<samples>
  <simpletiled name="plumbing" subset="All" width="6" height="4" periodic="True" heuristic="MRV" screenshots="1"/>
</samples>
