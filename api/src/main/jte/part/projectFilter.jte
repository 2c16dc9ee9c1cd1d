@import dev.fixproof.api.database.Page
@import dev.fixproof.api.page.Frame
@import dev.fixproof.api.project.Project
@param Frame frame
@param Page<Project> projects
!{String chosen = frame.parameter("project");}
<label>Project
  @if(projects.next() != null || !(chosen.isEmpty() || projects.items().stream().anyMatch(project -> project.name().equals(chosen))))
    <input name="project" value="${chosen}" placeholder="All">
  @else
    <select name="project">
      <option value="">All</option>
      @for(Project project : projects.items())<option value="${project.name()}" selected="${project.name().equals(chosen)}">${project.name()}</option>@endfor
    </select>
  @endif
</label>
