<#-- The statements about what a session holds: its cursors and its prepared statements. -->

StatementNode CursorStatement() : { Name name = null; QueryNode query; long count = 1; }
{
  LOOKAHEAD({ atWord("declare") }) <IDENTIFIER> name = SimpleName()
  [ LOOKAHEAD({ atWord("no") }) <IDENTIFIER> Keyword("scroll") ]
  ( <BINARY> | <IDENTIFIER> ) { if (!"cursor".equals(token.image)) { refuse("a cursor that is " + keyword()); } }
  [ <WITHOUT> Keyword("hold") | <WITH> { refuse("a cursor WITH HOLD"); } ]
  <FOR> query = QueryWithText() { return CursorNode.declare(source, name, query); }
| <FETCH>
  [
    LOOKAHEAD({ atWord("backward", "prior", "absolute", "relative") || at(FIRST, LAST, SIGN) })
    ( <IDENTIFIER> | <FIRST> | <LAST> | <SIGN> ) { refuse("a fetch other than forward"); }
  ]
  [ LOOKAHEAD({ (atWord("forward") || at(NEXT)) && getToken(2).kind != EOF }) ( <IDENTIFIER> | <NEXT> ) ]
  [ <ALL> { count = Long.MAX_VALUE; } | <NUMBER> { count = rowCount(); } ]
  [ <FROM> | <IN> ] name = SimpleName() { return CursorNode.fetch(source, name, count); }
| LOOKAHEAD({ atWord("close") }) <IDENTIFIER> ( <ALL> | name = SimpleName() )
  { return CursorNode.release(source, CursorNode.Action.CLOSE, name); }
| LOOKAHEAD({ atWord("deallocate") }) <IDENTIFIER>
  [ LOOKAHEAD({ atWord("prepare") && getToken(2).kind != EOF }) <IDENTIFIER> ]
  ( <ALL> | name = SimpleName() )
  { return CursorNode.release(source, CursorNode.Action.DEALLOCATE, name); }
| LOOKAHEAD({ atWord("discard") }) <IDENTIFIER> <ALL>
  { return CursorNode.release(source, CursorNode.Action.DISCARD, null); }
}
