/* preact
The MIT License (MIT)

Copyright (c) 2015-present Jason Miller

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.
@preact/signals
The MIT License (MIT)

Copyright (c) 2022-present Preact Team

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE. */
function A(e){let t=e.headers.get("Link")??"",o=/<([^>]+)>; rel="ice-server"(?:; username="([^"]*)"; credential="([^"]*)")?/g;return[...t.matchAll(o)].map(([,n,r,i])=>({urls:n,username:r,credential:i}))}
async function P(e){let t=0;return(await e.getStats()).forEach(o=>{o.type==="inbound-rtp"&&(t+=o.bytesReceived??0)}),t}async function S(e,{post:t,hangUp:o,onReceiving:n,signal:r}){let i=null,s=()=>{i&&
o(i),i=null,e.close()},u=new AbortController;r.addEventListener("abort",s,{signal:u.signal}),addEventListener("pagehide",s,{signal:u.signal});try{let E=await e.createOffer(),v=await t(E.sdp);i=v.headers.
get("Location"),e.setConfiguration({...e.getConfiguration(),iceServers:A(v)}),await e.setLocalDescription({type:"offer",sdp:E.sdp.replace("useinbandfec=1","$&;stereo=1")}),await e.setRemoteDescription(
{type:"answer",sdp:await v.text()});let[g,C]=[0,performance.now()+8e3];for(;e.signalingState!=="closed";){let k=await P(e);if(k>g)g===0&&n(),[g,C]=[k,performance.now()+3e3];else if(performance.now()>C)
break;await new Promise(x=>setTimeout(x,500))}return g>0}finally{u.abort(),s()}}var _=250,M=1e3,D={program:"On air",preview:"You are next",off:"Off air"},a=e=>document.getElementById(e),[H,I]=[a("own"),a("program")],p={video:a("camera"),audio:a("microphone")},[T,m]=[a("join"),a("\
light")],y=/^#(\/signed\/[\w:-]+\/v1\/channels\/[\w-]+\/guests\/[\w-]+\/links\/\d+)$/.exec(location.hash)?.[1],c=new MediaStream,b=null,l=null,h=!1,R=e=>new Promise(t=>setTimeout(t,e)),d=e=>{h||(a("me\
ssage").textContent=e)};function w(e){O(),d(e),h=!0,c.getTracks().forEach(t=>t.stop()),a("controls").remove(),m.hidden=!0}var f;function N(){if(!f)return;f.context.resume();let e=new Float32Array(f.analyser.
fftSize);f.analyser.getFloatTimeDomainData(e),a("level").value=20*Math.log10(Math.max(.001,...e))}async function L(){c.getTracks().forEach(n=>n.stop());let e=({value:n})=>n?{deviceId:{exact:n}}:{};try{
let n=(await navigator.mediaDevices.enumerateDevices()).some(({kind:r})=>r==="videoinput");c=await navigator.mediaDevices.getUserMedia({video:n&&{width:1280,height:720,...e(p.video)},audio:e(p.audio)})}catch(n){
return d(`Your camera or microphone cannot be used. Allow them for this page, and load it again. (${String(n)})`)}if(h)return c.getTracks().forEach(n=>n.stop());H.srcObject=c,f?.context.close();let t=new AudioContext;
f={context:t,analyser:t.createMediaStreamSource(c).connect(t.createAnalyser())};let o=await navigator.mediaDevices.enumerateDevices();for(let n of c.getTracks()){let r=o.filter(({kind:s})=>s===`${n.kind}\
input`),i=({label:s,deviceId:u})=>new Option(s,u,!1,u===n.getSettings().deviceId);p[n.kind].replaceChildren(...r.map(i)),await b?.getTransceivers().find(({receiver:s})=>s.track.kind===n.kind)?.sender.
replaceTrack(n)}T.disabled=!1,l||d("Check your picture and sound, and put on headphones. Nobody sees you until you join.")}async function Y(e){let t=await fetch(`..${y}`,{method:"POST",headers:{"Conte\
nt-Type":"application/sdp"},body:e});if(t.status===409)throw new Error("This link is in use in another window, or by somebody else. Waiting for it\u2026");if(!t.ok)throw new Error("The studio cannot t\
ake you just now. Trying again\u2026");return t}function j(e){let t=b=new RTCPeerConnection({bundlePolicy:"max-bundle"}),[o,n]=["video","audio"].map(i=>t.addTransceiver(c.getTracks().find(s=>s.kind===
i)??i,{streams:[c]})),r=RTCRtpReceiver.getCapabilities("audio")?.codecs??[];return n.setCodecPreferences?.(["audio/red","audio/opus"].flatMap(i=>r.filter(({mimeType:s})=>s===i))),I.srcObject=new MediaStream(
[o.receiver.track,n.receiver.track]),S(t,{post:Y,hangUp:i=>{fetch(`..${i}`,{method:"DELETE",keepalive:!0}).catch(()=>{})},onReceiving:()=>d("You are connected. The studio can see and hear you."),signal:e})}
async function $(){let{signal:e}=l=new AbortController;for(T.textContent="Leave",a("return").hidden=!1,d("Connecting\u2026");!e.aborted;){let t=await j(e).then(o=>o?"The connection was lost. Trying ag\
ain\u2026":"Your network lets no video through to the studio. Trying again\u2026",o=>o.name==="Error"?o.message:"The studio cannot be reached. Trying again\u2026");e.aborted||d(t),await R(M)}}function O(){
l?.abort(),l=b=null,T.textContent="Join",a("return").hidden=!0,d("You have left. Nobody sees or hears you.")}async function V(){for(;!h;await R(l?_:M)){let e=await fetch(`..${y}`,{cache:"no-store",signal:AbortSignal.
timeout(3e3)}).catch(()=>null);if(e&&[401,403,404].includes(e.status))return w("This link no longer works. Ask the studio for a new one.");let{tally:t}=e?.ok&&await e.json().catch(()=>null)||{};m.hidden=
!l||!t,t&&m.className!==t&&([m.className,m.textContent]=[t,D[t]])}}addEventListener("hashchange",()=>location.reload());y?isSecureContext?(a("controls").addEventListener("change",()=>{L()}),a("control\
s").addEventListener("submit",e=>{e.preventDefault(),l?O():$()}),setInterval(N,50),V(),L()):w("A browser lends its camera only to an https:// address. Ask the studio for such a link."):w("This link is\
 not complete. Copy all of it, or ask the studio for a new one.");
