void NamedWindow(Select.Clauses clauses) : { SqlIdentifier name; SqlNode window; }
{
  name = SimpleIdentifier() <AS> window = WindowSpecification()
  { clauses.window(new Alias(window, name, List.of())); }
}

SqlNode WindowSpecification() :
{
  Token open; SqlIdentifier base = null; Frame frame = null;
  List<SqlNode> partition = new ArrayList<SqlNode>(), order = List.of();
}
{
  open = <LPAREN>
  [ LOOKAHEAD({ !at(RPAREN, PARTITION, ORDER, ROWS, RANGE, GROUPS) }) base = SimpleIdentifier() ]
  [ <PARTITION> <BY> ExpressionCommaList2(partition) ] [ order = OrderBy() ] [ frame = Frame() ]
  <RPAREN> { return new WindowSpecification(base, partition, order, frame, pos(open)); }
}

Frame Frame() : { Frame.Unit unit; Exclusion exclusion = Exclusion.NO_OTHERS; FrameEdge start, end; }
{
  ( <ROWS> | <RANGE> | <GROUPS> ) { unit = Frame.Unit.valueOf(keyword()); }
  (
    LOOKAHEAD(1) <BETWEEN> start = FrameEdge() <AND> end = FrameEdge()
  | start = FrameEdge()
    { end = new FrameEdge(FrameEdge.Side.CURRENT_ROW, null, start.getParserPosition()); }
  )
  [
    LOOKAHEAD({ atWord("exclude") }) <IDENTIFIER>
    (
      <CURRENT> <ROW> { exclusion = Exclusion.CURRENT_ROW; }
    | <GROUP> { exclusion = Exclusion.GROUP; }
    | <TIES> { exclusion = Exclusion.TIES; }
    | Keyword("no") Keyword("others")
    )
  ]
  { return new Frame(unit, start, end, exclusion); }
}

FrameEdge FrameEdge() : { Token first = getToken(1); SqlNode offset = null; FrameEdge.Side side; }
{
  (
    LOOKAHEAD(2) <UNBOUNDED> ( <PRECEDING> | <FOLLOWING> )
    { side = FrameEdge.Side.valueOf("UNBOUNDED_" + keyword()); }
  | LOOKAHEAD(2) <CURRENT> <ROW> { side = FrameEdge.Side.CURRENT_ROW; }
  | offset = Expression() ( <PRECEDING> | <FOLLOWING> )
    { side = FrameEdge.Side.valueOf(keyword()); }
  )
  { return new FrameEdge(side, offset, pos(first)); }
}
