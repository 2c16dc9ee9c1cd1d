@import dev.fixproof.api.dashboard.Listing
@import dev.fixproof.api.page.Show
@import dev.fixproof.core.json.Words
@param Listing listing
@param boolean twoSides = true
<table class="listing" role="presentation">
  @for(Listing.Line line : listing.lines())
    <tr class="${Words.of(line.kind())} ${line.kind().tone()}">
      @if(line.kind() == Listing.Kind.FILE || line.kind() == Listing.Kind.HUNK)
        <td colspan="4">${Show.visibly(line.text())}</td>
      @else
        @if(twoSides)<td class="line">${line.before()}</td>@endif<td class="line">${line.after()}</td><td class="line sign">${line.kind().sign()}</td><td>${Show.visibly(line.text())}</td>
      @endif
    </tr>
  @endfor
</table>
