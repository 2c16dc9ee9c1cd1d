package dev.fixproof.core.report;

/** One small report of each format, with one alert. */
final class Samples {
    private Samples() {}

    static String of(ReportFormat format) {
        return switch (format) {
            case SARIF ->
                Imported.sarif(
                        Imported.result("R1", "a.py", 3, "run(q)", ",'level':'error'"),
                        "{'id':'R1','properties':{'tags':['external/cwe/cwe-089']}}",
                        "");
            case SEMGREP -> """
                {'results':[{'check_id':'py.sql','path':'shop/db.py','start':{'line':12,'col':5},'end':{'line':12},
                  'extra':{'message':'A query is joined.','severity':'ERROR','fingerprint':'requires login',
                    'lines':'requires login','metadata':{'cwe':['CWE-89: SQL injection']}}}],'errors':[]}""";
            case BANDIT -> """
                {'errors':[],'results':[{'test_id':'B608','filename':'./app.py','line_number':8,'line_range':[8],
                  'code':'7 def find(q):\\n8     run(q)\\n9 \\n','issue_text':'Possible SQL injection.',
                  'issue_severity':'MEDIUM','issue_cwe':{'id':89}}]}""";
            case TRIVY -> """
                {'SchemaVersion':2,'Results':[{'Target':'package-lock.json','Type':'npm','Vulnerabilities':[
                  {'VulnerabilityID':'CVE-2099-1','PkgName':'@shop/zip','InstalledVersion':'1.0.0',
                   'FixedVersion':'1.0.1, 2.0.1','Severity':'CRITICAL','CweIDs':['CWE-22']}]}]}""";
            case GRYPE -> """
                {'matches':[{'vulnerability':{'id':'GHSA-aaaa','severity':'Negligible','fix':{'versions':['2.1.1']}},
                  'artifact':{'name':'zip','version':'2.1.0','purl':'pkg:maven/com.example/zip@2.1.0',
                    'locations':[{'path':'lib/zip.jar'}]}}]}""";
            case OSV -> """
                {'results':[{'source':{'path':'requirements.txt'},'packages':[{
                  'package':{'name':'Tiny_Yaml','version':'5.1','ecosystem':'PyPI'},
                  'groups':[{'ids':['PYSEC-2099-1'],'max_severity':'7.5'}],
                  'vulnerabilities':[{'id':'PYSEC-2099-1','database_specific':{'cwe_ids':['CWE-502']},'affected':[
                    {'package':{'name':'other'},'ranges':[{'events':[{'fixed':'9'}]}]},
                    {'package':{'name':'tiny_yaml'},'ranges':[{'type':'GIT','events':[{'fixed':'abc'}]},
                      {'type':'ECOSYSTEM','events':[{'introduced':'0'},{'fixed':'5.4'}]}]}]}]}]}]}""";
            case SNYK -> """
                [{'vulnerabilities':[],'ok':true,'displayTargetFile':'pom.xml'},
                 {'vulnerabilities':[{'id':'SNYK-JS-A-1','severity':'medium','packageName':'a','version':'0.2.0',
                   'packageManager':'npm','fixedIn':['0.2.4'],'identifiers':{'CWE':['CWE-400']}}],
                  'ok':false,'displayTargetFile':'web/package.json','targetFile':'package.json'}]""";
            case GITLAB_SAST -> """
                {'version':'15.0.0','vulnerabilities':[{'id':'1f','name':'XSS','severity':'High',
                  'location':{'file':'src/Page.java','start_line':30},
                  'identifiers':[{'type':'semgrep_id','value':'java.xss'},{'type':'cwe','value':'79'}],
                  'tracking':{'items':[{'signatures':[{'algorithm':'scope_offset','value':'Page|show[0]:30'}]}]}}],
                 'scan':{'type':'sast','status':'success','scanner':{'name':'Semgrep'}}}""";
            case ZAP -> """
                {'site':[{'alerts':[{'pluginid':'40012','name':'Cross Site Scripting','riskcode':'3','cweid':'79',
                  'desc':'<p>Input is echoed.</p>','instances':[{'uri':'https://example.com/find?q=%3C',
                    'method':'GET','param':'q','attack':'<script>','evidence':'<script>','request-header':
                    'GET /find HTTP/1.1\\r\\nAccept: text/html\\r\\nCookie: id=hunter2\\r\\n\\r\\n'}]}]}]}""";
            case NUCLEI -> """
                {'template-id':'open-path','type':'http','matched-at':'https://example.com/get',
                 'info':{'name':'Path traversal','severity':'high','classification':{'cwe-id':['cwe-22']}},'request':
                 'POST /get HTTP/1.1\\r\\nHost: example.com\\r\\nAuthorization: Basic hunter2\\r\\n\\r\\nfile=../x',
                 'response':'hunter2','extracted-results':['hunter2']}""";
            case FIXPROOF -> "{'triage':'keep','rule':'by-hand','title':'Noticed in review','severity':'Low'}";
        };
    }
}
