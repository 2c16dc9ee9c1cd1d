@import dev.fixproof.api.page.Show
@import dev.fixproof.core.json.Words
@import java.util.List
@param List<? extends Enum<?>> values
@param String chosen = ""
@for(Enum<?> value : values)
  <option value="${Words.of(value)}" selected="${Words.of(value).equalsIgnoreCase(chosen)}">${Show.word(value)}</option>
@endfor
