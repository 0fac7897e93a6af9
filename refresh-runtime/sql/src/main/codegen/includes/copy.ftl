StatementNode Copy() :
{
  Name table = null; List<Name> columns = List.of(); QueryNode query = null; String file = null;
  CopyNode.Direction direction = CopyNode.Direction.TO;
  List<Option> options = new ArrayList<Option>();
}
{
  <COPY>
  (
    <LPAREN> query = QueryWithText() <RPAREN> <TO>
  | table = QualifiedName() [ columns = ColumnNames() ]
    ( <TO> | <FROM> { direction = CopyNode.Direction.FROM; } )
  )
  (
    <STRING> { file = token.image; } | <STDIN> | <STDOUT>
  | LOOKAHEAD({ atWord("program") }) <IDENTIFIER> { refuse("COPY with PROGRAM"); }
  )
  [ <WITH> ] ( options = Options() | ( OlderCopyOption(options) )* )
  [ <WHERE> { refuse("COPY with WHERE"); } ]
  { return new CopyNode(source, direction, table, columns, query, file, options); }
}

void OlderCopyOption(List<Option> options) :
{ Name name; List<String> values = new ArrayList<String>(); }
{
  (
    ( <BINARY> | LOOKAHEAD({ atWord("csv") }) <IDENTIFIER> )
    { name = name("format"); values.add(token.image); }
  | LOOKAHEAD({ atWord("force") }) <IDENTIFIER>
    (
      <NOT> <NULL> { name = name("force_not_null"); }
    | ( <NULL> | <IDENTIFIER> ) { name = name("force_" + token.image); }
    )
    Words(values)
  | ( <IDENTIFIER> | <NULL> | <ESCAPE> ) { name = name(token.image); }
    [ [ <AS> ] <STRING> { values.add(token.image); } ]
  )
  { options.add(new Option(name, values)); }
}
