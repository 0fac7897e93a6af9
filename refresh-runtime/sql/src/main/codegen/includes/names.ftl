/** A name. The lexer has folded its case, or removed its quotes. */
String Identifier() : {}
{
  ( <IDENTIFIER><#list unreservedWords as word> | <${word}></#list> )
  { return token.image; }
}

/** A name where nothing else can stand, so that even a reserved word will do. */
String Label() : {}
{
  ( Identifier()<#list reservedWords as word> | <${word}></#list> )
  { return token.image; }
}

/** A word that is too rare in the grammar to be a token. */
void Keyword(String word) : {}
{
  { if (!atWord(word)) { throw syntaxError(); } } <IDENTIFIER>
}

SqlIdentifier SimpleIdentifier() : {}
{
  Identifier() { return new SqlIdentifier(token.image, getPos()); }
}

/** Names joined by dots. Calcite writes a star as an empty name, which no other name can be. */
SqlIdentifier CompoundIdentifier() :
{ List<String> names = new ArrayList<String>(); SqlParserPos pos; }
{
  Identifier() { names.add(token.image); pos = getPos(); }
  ( LOOKAHEAD(2) <DOT> Label() { names.add(token.image); } )*
  [ <DOT> <STAR> { names.add(""); } ]
  { return new SqlIdentifier(names, pos); }
}

Name SimpleName() : {}
{
  Identifier() { return name(token.image); }
}

Name QualifiedName() : { SqlIdentifier id; }
{
  id = CompoundIdentifier() { return Name.of(id, source); }
}

Name QualifiedNameEof() : { Name name; }
{
  name = QualifiedName() <EOF> { return name; }
}

List<Name> QualifiedNames() : { List<Name> names = new ArrayList<Name>(); Name name; }
{
  name = QualifiedName() { names.add(name); }
  ( <COMMA> name = QualifiedName() { names.add(name); } )*
  { return names; }
}

List<Name> ColumnNames() : { List<Name> names = new ArrayList<Name>(); Name name; }
{
  <LPAREN> name = SimpleName() { names.add(name); }
  ( <COMMA> name = SimpleName() { names.add(name); } )*
  <RPAREN> { return names; }
}

/** As in PostgreSQL, an array's declared size and dimensions mean nothing. */
SqlType Type() : { SqlType element, type; }
{
  element = ElementType() { type = element; }
  [ LOOKAHEAD(1) <ARRAY> { type = SqlType.arrayOf(element); } ]
  ( LOOKAHEAD(1) <LBRACKET> [ <NUMBER> ] <RBRACKET> { type = SqlType.arrayOf(element); } )*
  { return type; }
}

SqlType ElementType() :
{ String words; List<String> modifiers = new ArrayList<String>(); Name place; }
{
  [ LOOKAHEAD({ atWord("pg_catalog") }) <IDENTIFIER> <DOT> ]
  words = Identifier() { place = name(words); }
  [ LOOKAHEAD(1) ( <PRECISION> | <VARYING> ) { words += " " + token.image; } ]
  [
    <LPAREN> <NUMBER> { modifiers.add(token.image); }
    ( <COMMA> <NUMBER> { modifiers.add(token.image); } )* <RPAREN>
  ]
  [
    LOOKAHEAD(2) ( <WITH> | <WITHOUT> ) { words += " " + token.image + " time zone"; }
    <TIME> <ZONE>
  ]
  { return TypeNames.resolve(words, modifiers, place); }
}
